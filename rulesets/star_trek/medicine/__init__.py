"""What a medic can do, and the menu that advises it."""
