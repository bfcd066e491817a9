"""The least that a Textual program can be. The benchmark's ratios are to this."""

from textual.app import App
from textual.widgets import Static


class OneWidget(App):
    presses = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses}")


OneWidget().run()
