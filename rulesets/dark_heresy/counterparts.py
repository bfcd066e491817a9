"""What to type here in place of a command that a GM brings from another game."""

COUNTERPARTS = {
    "save": "test WHO CHARACTERISTIC",
    "exert": "test WHO CHARACTERISTIC",
    "morale": "test WHO wp",
    "scan": "check WHO medicae",
    "diagnose": "check WHO medicae",
    "treat": "firstaid WHO",
    "succor": "firstaid WHO",
    "surgery": "firstaid WHO",
    "freeze": "stabilize WHO",
    "revive": "burn WHO",
    "infect": "poison WHO POISON",
    "disease": "poison WHO POISON",
    "sicken": "expose WHO DOSE",
    "radcheck": "expose WHO DOSE",
    "recharge": "reload WHO",
    "blast": "attack WHO TARGETS frag-grenade",
}
