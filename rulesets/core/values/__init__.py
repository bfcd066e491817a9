"""Plain values that know nothing of an encounter: dice, doses, durations, checks and text."""
