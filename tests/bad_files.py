"""Uploads that are inside the limits on size, and once took the whole bot down."""

import io

import xlsxwriter


def title_of_line_breaks(breaks=120_000):
    return b'"My deck' + b"\n" * breaks + b'week 3"\n1+1\n2+2\n'


def one_note_in_every_cell():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, row = book.add_worksheet(), ["note " * 6400] * 30
        for number in range(2000):
            sheet.write_row(number, 0, row)
    return file.getvalue()
