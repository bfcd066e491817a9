"""Where the details of a crash go, since no screen or shell shows a traceback."""

import os
import traceback
from datetime import datetime


def record(error: BaseException) -> str:
    """Append the traceback to the user's fault log, and return a sentence that says where."""
    from platformdirs import user_log_path

    path = user_log_path("vitals") / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        with open(descriptor, "w", encoding="utf-8", errors="replace") as file:
            print(datetime.now().isoformat(timespec="seconds"), file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return ""
    return f"Details are in {path}"
