"""Looking ahead, by playing copies of the encounter with dice of their own."""
