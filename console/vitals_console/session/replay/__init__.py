"""Playing past commands again, with the dice that they had, after one of them has changed."""
