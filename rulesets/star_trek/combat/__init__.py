"""Personal combat. Every figure of a weapon is a stand-in."""
