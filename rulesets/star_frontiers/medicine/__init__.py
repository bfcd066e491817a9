"""The medic: procedures, drugs and the menu that offers them."""
