"""Addiction, by the house rules of the Novarion Sector campaign."""
