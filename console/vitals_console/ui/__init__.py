"""The console's screens.

A key goes from `app` to a screen, which on the GM's screen hands it to a mode. The screen then
describes itself as a `Frame`, and the widgets show that. Panes are functions that give rows of
text, so `vitals show` prints them without loading Textual.
"""
