"""Two consoles on one save, a disk that fails, and the players' screen."""

import errno
import os
import shutil

import pytest

from tests.console.screens.seat import Seat, character, new_save, sta
from vitals_console.session.opening import open_encounter
from vitals_console.session.session import Session
from vitals_console.storage import folders, shared_view
from vitals_console.ui.screens.launch import screen_for
from vitals_console.ui.screens.watch import Watch


@pytest.fixture
def bo(save, log_in):
    """Types as another user, at a console of their own."""

    def type_as_bo(typed):
        log_in("bo")
        Seat.at(save).type(typed)
        log_in("ann")

    log_in("ann")
    return type_as_bo


def test_a_change_shows_with_who_made_it(gm, bo):
    bo("d12⏎")
    text = gm.catch_up()
    assert "48/60" in text
    assert "bo: Dax takes 12" in text
    bo("n")
    assert "bo ran next" in gm.catch_up()
    assert gm.selected == "Doc"
    assert not gm.screen.poll()


def test_two_gms_pressing_n_together_pass_one_turn(gm, bo):
    bo("n")
    assert "bo ran next first, so nothing was done" in gm.type("n")
    assert gm.turn == (1, "Doc")
    gm.type("n")
    assert gm.turn == (1, "Thallera")


@pytest.mark.parametrize("typed", ["u", "o", "m1", ":next⏎", "l⏎", "<ctrl+p>next⏎"])
def test_a_choice_from_a_stale_screen_is_refused(gm, bo, typed):
    gm.type("d12⏎efumes 1h⏎")
    bo("2d3⏎")
    before = gm.path.read_bytes()
    gm.type(typed)
    assert "nothing was done" in gm.words
    assert gm.path.read_bytes() == before


def test_damage_from_a_stale_screen_adds_to_the_other_gms(gm, bo):
    bo("d3⏎")
    assert "bo: Dax takes 3" in gm.type("d12⏎")
    assert gm.sta("Dax") == 45


def test_undoing_someone_elses_command_needs_a_second_u(gm, bo):
    bo("d12⏎")
    gm.catch_up()
    assert "That was bo's command: damage Dax 12. Press u again" in gm.type("u")
    gm.type("ju")
    assert gm.sta("Dax") == 48
    assert "Undid (bo's): damage Dax 12" in gm.type("u")
    assert gm.sta("Dax") == 60


def test_the_second_u_never_undoes_a_newer_command(gm, bo):
    bo("d12⏎")
    gm.catch_up()
    gm.type("u")
    bo("d3⏎")
    gm.catch_up()
    assert "damage Dax 3. Press u again" in gm.type("u")
    assert gm.sta("Dax") == 45


def test_an_answer_never_goes_to_a_different_question(gm, bo):
    assert "needing 60" in gm.type(":option dice=players⏎ps5/t10⏎")
    bo("d30⏎")
    gm.type("45⏎")
    assert "changed while you were answering" in gm.words
    assert "poisoned" not in character(gm.path, "Dax")["status"]
    assert "needing 30" in gm.type("⏎")


def test_an_answer_stands_if_its_question_does(gm, bo):
    gm.type(":option dice=players⏎ps5/t10⏎")
    bo("5d30⏎")
    gm.catch_up()
    assert "rolled 99" in gm.type("99⏎")


def test_the_order_of_an_open_menu_holds(gm, bo):
    assert "1 First aid" in gm.type("d8⏎m")
    bo(":poison Dax S10/T10 nosave⏎")
    assert "1 First aid" in gm.catch_up()
    gm.type("1")
    assert gm.sta("Dax") == 60


def test_a_menu_closes_when_its_patient_leaves(gm, bo):
    gm.type("m")
    bo(":remove Dax⏎")
    assert "Initiative" in gm.catch_up()


def test_a_half_typed_line_survives_a_change(gm, bo):
    gm.type("d1")
    bo("n")
    gm.catch_up()
    gm.type("2⏎")
    assert gm.sta("Dax") == 48


def test_a_failed_save_never_shows_saved(gm, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert "No space left" in gm.type("d12⏎")
        assert gm.catch_up().splitlines()[0].endswith("NOT SAVED")
        assert "saved" not in gm.type("<escape>q")
    assert gm.sta("Dax") == 60
    assert gm.type("d12⏎").splitlines()[0].endswith("· saved")


def test_an_edit_that_breaks_the_save_offers_the_last_good_state(gm, save):
    gm.type("d12⏎")
    save.write_text(broken := save.read_text() + "oops")
    assert "NOT SAVED" in gm.catch_up()
    gm.type("n")
    assert ":recover" in gm.words
    assert save.read_text() == broken
    assert gm.type(":recover⏎").splitlines()[0].endswith("· saved")
    assert gm.sta("Dax") == 48


def test_a_sound_edit_shows_at_once(gm, save):
    save.write_text(save.read_text().replace("Thallera", "Marrakesh"))
    assert "edited by hand" in gm.catch_up()
    assert "Marrakesh" in gm.text


def test_the_flipped_view_follows_the_game_and_names_no_command(gm, bo):
    gm.type("v")
    bo("d12⏎:note the butler did it⏎")
    assert "48/60" in gm.catch_up()
    assert "butler" not in gm.text


def test_watch_scrolls_follows_and_waits_for_the_gm(gm, save):
    gm.type("aDrone x30⏎:share⏎")
    shared = shared_view.path_of(save)
    player = Seat(lambda host: Watch(host, shared, lambda: shared_view.read(shared)), (40, 20))
    assert "▶ Dax" in player.text
    assert "▶ Dax" not in player.type("<pagedown>")
    gm.type("n")
    assert "▶ Doc" in player.catch_up()
    gm.type(":share off⏎")
    assert "waiting for the GM" in player.catch_up()
    Session.open(save, save.parent).do(["share"])
    assert "waiting for the GM" not in player.catch_up()
    player.type("q")
    assert player.host.done


def test_watch_follows_a_link_to_the_next_encounter(gm, save, folder):
    gm.type(":share⏎")
    (link := folder / "now.players.json").symlink_to(shared_view.path_of(save))
    player = Seat(lambda host: Watch(host, link, lambda: shared_view.read(link)))
    link.unlink()
    link.symlink_to(shared_view.path_of(new_save(folder, "add Kit", "share", name="hive")))
    assert "Kit" in player.catch_up()


def test_a_console_follows_when_another_gm_starts_afresh(folder):
    example = folders.examples()[0]
    gm = Seat(lambda host: screen_for(host, example, folder))
    opening = gm.turn
    gm.type("nn:note of the first attempt⏎")
    open_encounter(example, folder, fresh=True).session.do(["note of the second attempt"])
    assert "of the second attempt" in gm.catch_up()
    assert gm.turn == opening
    assert not list(folder.glob("*conflict*"))


def test_recover_keeps_an_edit_that_the_console_had_shown_as_saved(gm, save):
    save.write_text(save.read_text().replace("Thallera", "Marrakesh"))
    assert gm.catch_up().splitlines()[0].endswith("· saved")
    save.write_text(save.read_text() + "oops")
    gm.catch_up()
    gm.type(":recover⏎")
    assert character(save, "Marrakesh")
    gm.type("u")
    assert character(save, "Thallera")


def test_a_console_recovers_a_save_that_was_deleted_with_its_journal(gm, save):
    gm.type("d12⏎")
    for path in files_of(save):
        path.unlink()
    gm.catch_up()
    gm.type(":recover⏎")
    assert gm.sta("Dax") == 48


def test_hiding_someone_by_hand_reaches_the_players_and_so_does_taking_it_back(gm, save):
    gm.type(":share⏎")
    shared, text = shared_view.path_of(save), save.read_text()
    save.write_text(text.replace('name = "Thallera"', 'name = "Thallera"\nhidden = true'))
    gm.catch_up()
    assert "Thallera" not in shared.read_text()
    save.write_text(text)
    gm.catch_up()
    assert "Thallera" in shared.read_text()


def files_of(save):
    return [save, save.with_name(f"{save.name}.journal")]


def played_elsewhere(save, *commands):
    """The save and journal of another machine, which started from the same ones."""
    (machine := save.parent / "laptop").mkdir()
    for path in files_of(save):
        shutil.copy(path, machine)
    for command in commands:
        Session.open(machine / save.name, machine).do([command])
    return files_of(machine / save.name)


@pytest.mark.parametrize("order", [1, -1], ids=["save first", "journal first"])
@pytest.mark.parametrize("looks_between", [False, True])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_commands_that_a_sync_displaces_are_kept_and_the_gm_is_told(
    gm, save, order, looks_between, count
):
    theirs = played_elsewhere(save, *["damage Doc 1"] * count)
    gm.type("d12⏎d3⏎")
    for path in theirs[::order]:
        path.replace(save.with_name(path.name))
        if looks_between:
            gm.catch_up()
    gm.catch_up()
    assert gm.type("j").splitlines()[0].endswith("REPLACED")
    assert "Yours is kept" in gm.words
    assert "Dax takes 12" not in gm.words
    (kept,) = save.parent.glob("*.conflict-*")
    assert (sta(kept, "Dax"), gm.sta("Dax"), gm.sta("Doc")) == (45, 60, 50 - count)
    assert gm.type("d1⏎").splitlines()[0].endswith("· saved")


@pytest.mark.parametrize("order", [1, -1], ids=["save first", "journal first"])
def test_a_sync_that_only_adds_commands_is_no_conflict(gm, save, order):
    gm.type("d12⏎")
    for path in played_elsewhere(save, "damage Doc 1", "damage Doc 2")[::order]:
        path.replace(save.with_name(path.name))
        gm.catch_up()
    assert "Doc takes 2" in gm.text
    gm.type("u")
    assert (gm.sta("Doc"), list(save.parent.glob("*.conflict-*"))) == (49, [])
