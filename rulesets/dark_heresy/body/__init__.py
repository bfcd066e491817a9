"""Wounds, blood loss and fatigue, and how they heal."""
