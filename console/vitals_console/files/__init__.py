"""What a GM prepares outside the console: encounter files, rosters, house rules and parties."""
