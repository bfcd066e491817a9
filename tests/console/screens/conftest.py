import os

import pytest

from tests.console.screens.seat import FIGHT, Seat, new_save
from vitals_console.storage.draft import author
from vitals_console.ui import forecast_worker


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """Nothing here cuts the power, or races a forecast against a key."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(forecast_worker, "_KEY_GRACE", 0)


@pytest.fixture(autouse=True)
def _closing_seats():
    yield
    while Seat.taken:
        Seat.taken[-1].close()


@pytest.fixture
def folder(tmp_path):
    (saves := tmp_path / "saves").mkdir()
    return saves


@pytest.fixture
def save(folder):
    return new_save(folder, *FIGHT)


@pytest.fixture
def gm(save):
    return Seat.at(save)


@pytest.fixture
def log_in(monkeypatch):
    def switch(name):
        monkeypatch.setenv("LOGNAME", name)
        author.cache_clear()

    yield switch
    author.cache_clear()
