"""What to type here in place of a command that a GM brings from another game."""

COUNTERPARTS = {
    "save": "check WHO WHAT",
    "test": "check WHO WHAT",
    "morale": "check WHO WHAT",
    "diagnose": "scan WHO",
    "firstaid": "treat WHO DEVICE",
    "staunch": "treat WHO DEVICE",
    "succor": "treat WHO DEVICE",
    "freeze": "stabilize WHO",
    "bleed": "damage WHO N bleed=N",
    "toxic": "poison WHO POISON",
    "infect": "poison WHO POISON",
    "disease": "poison WHO POISON",
    "sicken": "expose WHO DOSE",
    "radcheck": "expose WHO DOSE",
    "recharge": "reload WHO",
}
