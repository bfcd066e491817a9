"""The fight: weapons, armour, attacks and foes."""
