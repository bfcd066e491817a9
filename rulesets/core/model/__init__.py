"""The encounter as it is saved, and the data that games declare and report."""
