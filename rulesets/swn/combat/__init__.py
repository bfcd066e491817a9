"""The fight: weapons, Armor Class, attacks, morale and stat blocks."""
