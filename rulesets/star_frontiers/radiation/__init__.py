"""Radiation: from a dose, through the secret check, to sickness."""
