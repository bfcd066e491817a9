"""What fills the terminal: the GM's screen, the start screen, and the players'."""
