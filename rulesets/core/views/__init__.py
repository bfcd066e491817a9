"""Ways to look at an encounter. None of them changes it."""
