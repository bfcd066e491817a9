"""Each prepared file has one save, and each save one prepared file."""

import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _read_only_folders(monkeypatch):
    """Root may write anywhere, so folders whose names start with `disc` only seem read-only."""
    access = os.access

    def pretend(path, mode, **options):
        is_refused = mode == os.W_OK and Path(path).name.startswith("disc")
        return not is_refused and access(path, mode, **options)

    monkeypatch.setattr(os, "access", pretend)


def prepare(vitals, name, who):
    return vitals.prepare(f'setup = ["add {who}"]', name)


@pytest.mark.parametrize(
    "places", [("disc1", "disc2"), ("disc1", "saves"), ("saves", "disc1")], ids="-".join
)
def test_namesakes_do_not_share_a_save(vitals, places):
    first = prepare(vitals, f"{places[0]}/fight.toml", "Ann")
    vitals("do", first, "damage 1 5")
    second = prepare(vitals, f"{places[1]}/fight.toml", "Bo")
    vitals("do", second, "damage 1 7")
    assert vitals.people(first)["Ann"]["sta"] == 40
    assert vitals.people(second)["Bo"]["sta"] == 38


def test_a_save_is_found_when_its_namesakes_is_deleted_and_when_its_disc_has_moved(vitals):
    vitals("do", prepare(vitals, "disc1/fight.toml", "Ann"), "damage 1 5")
    vitals("do", prepare(vitals, "disc2/fight.toml", "Bo"), "damage 1 7")
    for path in Path("saves").glob("fight.save.*"):
        path.unlink()
    Path("disc2").rename("disc3")
    assert vitals.people("disc3/fight.toml")["Bo"]["sta"] == 38


def test_a_changed_read_only_file_still_resumes_its_save(vitals):
    vitals("do", prepare(vitals, "disc1/fight.toml", "Ann"), "damage 1 5")
    assert vitals.people(prepare(vitals, "disc1/fight.toml", "Bo"))["Ann"]["sta"] == 40
    assert "has changed" in vitals.warnings


def test_a_link_to_a_played_file_resumes_its_save(vitals):
    vitals.write("prep/ours.toml", '[poisons.sting]\ncode = "S1/T2"')
    path = vitals.prepare('house = "ours.toml"\nsetup = ["add Ann"]', "prep/fight.toml")
    vitals("do", path, "damage Ann 5")
    Path("tonight.toml").symlink_to(path)
    vitals("do", "tonight.toml", "damage Ann 7")
    assert vitals.warnings == ""
    assert vitals.people(path)["Ann"]["sta"] == 33


def test_a_link_that_already_has_a_save_keeps_it(vitals):
    vitals("do", prepare(vitals, "tonight.toml", "Ann"), "damage Ann 5")
    Path("tonight.toml").rename("fight.toml")
    Path("tonight.toml").symlink_to("fight.toml")
    assert vitals.people("tonight.toml")["Ann"]["sta"] == 40
