"""The clock and the turn order."""
