"""Keys that mean the same everywhere."""

CANCEL = ("escape", "ctrl+c")
