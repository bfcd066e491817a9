"""Poisons: what they are made of, how a dose runs, and what it leaves of its victim."""
