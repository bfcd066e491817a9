"""Files that Vitals writes: saves, their journals, and the players' copy."""
