"""What to type here in place of a command that a GM brings from another game."""

COUNTERPARTS = {
    "test": "check WHO WHAT",
    "exert": "save WHO physical",
    "radcheck": "save WHO physical",
    "scan": "check WHO heal",
    "diagnose": "check WHO heal",
    "firstaid": "give WHO lift",
    "surgery": "give WHO lift",
    "staunch": "stabilize WHO",
    "freeze": "stabilize WHO",
    "revive": "treat WHO",
    "toxic": "poison WHO POISON",
    "infect": "poison WHO POISON",
    "disease": "poison WHO POISON",
    "sicken": "expose WHO DOSE",
    "recharge": "reload WHO",
    "blast": "attack WHO TARGETS grenade",
}
