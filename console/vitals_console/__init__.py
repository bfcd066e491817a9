"""The program: shell commands, storage and screens. It never names a game."""
