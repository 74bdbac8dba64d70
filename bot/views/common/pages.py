"""A long list, a page at a time. Discord allows too few follow-ups to send it all."""

from collections.abc import Iterable

from bot.views.common.components import Component, Rows, Screen, button, panel, with_note

PAGE = "page "
_ROOM = 3800
_MOST_LINES = 30  # as Discord stops drawing heavily formatted text


def page_button(label: str, custom_id: str, page: int, disabled: bool = False) -> Component:
    """Its handler's list takes the place of the message that was tapped."""
    return button(label, with_note(custom_id, f"{PAGE}{page}"), disabled=disabled)


def paged(title: str, lines: Iterable[str], custom_id: str, page: int, rows: Rows = ()) -> Screen:
    """`custom_id` is that of the handler that makes this list."""
    pages: list[list[str]] = [[]]
    for line in lines:
        if len(pages[-1]) == _MOST_LINES or len("\n".join([*pages[-1], line])) > _ROOM:
            pages.append([])
        pages[-1].append(line)
    if len(pages) == 1:
        return Screen(embed=panel(title, *pages[0]), rows=rows)
    page = min(page, len(pages))  # the list may have shrunk
    turning = [
        page_button("Previous", custom_id, page - 1, disabled=page == 1),
        page_button("Next", custom_id, page + 1, disabled=page == len(pages)),
    ]
    return Screen(embed=panel(title, *pages[page - 1], footer=f"Page {page} of {len(pages)}"), rows=[turning, *rows])
