"""Files: saves, journals, prepared encounters, rosters and the players' copy."""
