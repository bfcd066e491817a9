"""The sheets of an xlsx, xls or ods file.

The library sets memory aside for a sheet's whole rectangle, and ends the process if it gets none.
A tiny file can ask for hundreds of gigabytes, so `workbook_reader` runs it in a process apart.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from rulesets.core import Refused

from ...storage import disk
from .sheets import MOST_ROWS, Sheet, rows_of

MOST_UNPACKED_BYTES = 20_000_000
MOST_MEMORY = 200_000_000
MOST_SECONDS = 5  # of processor time
MOST_SHEETS = 50
MOST_CELLS = 1_000_000  # in the rectangle from A1 to a sheet's last row and column

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an xls, or any Excel file that has a password
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # the part that a locked xlsx is kept in
_READER = Path(__file__).with_name("workbook_reader.py")
_LIMITS = {
    "memory": MOST_MEMORY,
    "seconds": MOST_SECONDS,
    "sheets": MOST_SHEETS,
    "cells": MOST_CELLS,
    "rows": MOST_ROWS,
    "text": disk.MOST_TYPED_BYTES,
}
_TOO_LARGE = "is too large to read. Copy the roster's cells alone into a new workbook."
_FAULTS = {
    "password": "is protected by a password. Save a copy without one, and import that.",
    "broken": "is damaged, or is no workbook. Open it in a spreadsheet, and save it again.",
    "large": _TOO_LARGE,
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read(data: bytes, source: str) -> list[Sheet]:
    """The visible sheets first, each kind in the order of its tabs."""
    if data.startswith(_ZIP):
        _require_small_when_unpacked(data, source)
    command = [sys.executable, "-P", str(_READER), json.dumps(_LIMITS)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    # A line that lacks its end was cut short by a limit.
    first, *sheets = [json.loads(line) for line in done.stdout.split(b"\n")[:-1]] or [{}]
    if "names" not in first:
        is_locked = _ENCRYPTED in data
        fault = "password" if is_locked else first.get("fault", "large")
        raise Refused(f"{source} {_FAULTS[fault]}")
    unread = [{"fault": "large"}] * (len(first["names"]) - len(sheets))
    return [
        Sheet(name, list(rows_of(sheet.get("rows", []))), _sheets_fault(sheet.get("fault", "")))
        for name, sheet in zip(first["names"], sheets + unread, strict=True)
    ]


def _sheets_fault(fault: str) -> str:
    return f"which {_FAULTS[fault]}" if fault else ""


def _require_small_when_unpacked(data: bytes, source: str) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refused(f"{source} {_FAULTS['broken']}") from None
    if size > MOST_UNPACKED_BYTES:
        raise Refused(
            f"{source} unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB, and {_TOO_LARGE}"
        )
