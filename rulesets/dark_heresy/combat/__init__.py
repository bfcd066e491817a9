"""The fight: attacks, reactions, armour, and what a hit leaves behind."""
