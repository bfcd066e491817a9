"""The `vitals` command, run in a folder of the test's own."""

import json
from pathlib import Path

import pytest

from tests.console.files.toy_table import ToyTable
from vitals_console.shell.cli import main


class Shell:
    def __init__(self, capsys):
        self._capsys = capsys
        self.warnings = ""

    def _run(self, status, argv):
        found = main(argv)
        output, self.warnings = self._capsys.readouterr()
        assert found == status, self.warnings or output
        assert "failed (" not in self.warnings.replace("failed to load (", "")
        return output

    def __call__(self, *argv):
        return self._run(0, argv)

    def refusal(self, *argv):
        self._run(1, argv)
        return self.warnings

    def write(self, name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def prepare(self, text, name="fight.toml", rules="star-frontiers"):
        return self.write(name, f'rules = "{rules}"\n{text}')

    def state(self, name):
        return json.loads(self("show", name, "--json"))

    def people(self, name):
        return {who["name"]: who | who["stats"] for who in self.state(name)["characters"]}

    def files(self):
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def vitals(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys)


@pytest.fixture
def toy(tmp_path):
    return ToyTable(tmp_path)
