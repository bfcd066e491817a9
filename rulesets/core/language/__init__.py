"""From a typed line to an action that has run."""
