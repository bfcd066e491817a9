"""Reading the stat blocks that modules print."""
