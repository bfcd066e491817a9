"""The text of a file that a person saved."""

from pathlib import Path

from rulesets.core import Refused

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # bytes that are valid in several are read as the first
_ANY_ODDNESS = 100.0  # names and dice look like noise to a judge of prose


def decode(data: bytes, source: Path | str) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_ANY_ODDNESS, preemptive_behaviour=False
    )
    reading = min(readings, key=lambda found: _ENCODINGS.index(found.encoding), default=None)
    if reading is None or "\0" in str(reading):
        raise Refused(
            f"{source} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save it again, and choose UTF-8 (in a spreadsheet, CSV UTF-8)."
        )
    return str(reading)
