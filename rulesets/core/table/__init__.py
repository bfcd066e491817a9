"""What a rule can do: roll, tell, start effects and hit. Also the declaration of a game."""
