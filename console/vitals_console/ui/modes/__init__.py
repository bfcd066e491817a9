"""What the keys mean at the moment: hotkeys, a line being typed, a form, a menu, a page."""
