import os
import tempfile
from pathlib import Path

import pytest

from tests.console.saving.desk import Game
from vitals_console.storage.draft import author


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "deck.toml")


@pytest.fixture
def log_in(monkeypatch):
    def switch(name):
        monkeypatch.setenv("LOGNAME", name)
        author.cache_clear()

    yield switch
    author.cache_clear()


@pytest.fixture
def open_folder():
    """A folder that other users can reach, which `tmp_path` is not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(params=[0o000, 0o077], ids=["umask 000", "umask 077"])
def _any_umask(request):
    before = os.umask(request.param)
    yield
    os.umask(before)
