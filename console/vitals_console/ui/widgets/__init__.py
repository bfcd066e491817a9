"""The Textual widgets that show a frame. None takes focus: `app` routes every key."""
