"""Bytes to text."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """What Notepad and Excel save. Offered every encoding, the library mistakes a short file's dashes."""
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    return None if best is None else str(best)
