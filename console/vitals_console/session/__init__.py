"""One program's hold on one encounter: opening it, and running commands on it."""
