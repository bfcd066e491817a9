"""Poisons: a Physical save, an onset, and harm that a medic can undo."""
