"""Bytes to text."""

from charset_normalizer import from_bytes

# What Notepad and Excel save, most telling first: nearly any bytes are valid Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str | None:
    """The library's test for "looks like prose" is off, as a page of sums fails it."""
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    return next((str(reading) for name in ENCODINGS for reading in readings if reading.encoding == name), None)
