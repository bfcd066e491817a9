"""Ctrl+C in `vitals forecast` prints the figures so far."""

import json

from rulesets.core.views.forecasts.forecast import forecasts
from vitals_console.shell import forecast
from vitals_console.shell.cli import main


def test_the_rough_figure_comes_with_its_wide_margin(tmp_path, capsys, monkeypatch):
    def interrupted(table, who):
        yield next(forecasts(table, who))
        raise KeyboardInterrupt

    save = str(tmp_path / "ship.toml")
    folder = ["--saves", str(tmp_path)]
    poison = "poison A 2d10 times=5 every=1m nosave rolls=15"
    assert main(["new", save, "--rules", "star-trek", *folder]) == 0
    assert main(["do", save, "add A end=55", poison, *folder]) == 0
    monkeypatch.setattr(forecast, "forecasts", interrupted)
    capsys.readouterr()
    assert main(["forecast", save, "A", "--json", *folder]) == 0
    found = json.loads(capsys.readouterr().out)
    assert not found["exact"]
    assert found["margin"] > 0.05
