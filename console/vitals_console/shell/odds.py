"""`vitals odds`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from rulesets.core import Refused, percent
from rulesets.core.model.codec import pack
from rulesets.core.values.text import printable
from rulesets.core.views.odds import report
from rulesets.core.views.odds.tally import Tally
from rulesets.core.views.odds.trial import STALEMATE

from ..files import prepared, save_of_prepared
from ..files.file_kind import names_a_prepared_file
from ..session.odds import MOST_FIGHTS, USUAL_FIGHTS, Matchup, tallies
from ..session.opening import open_save
from ..storage import folders
from .common import warn

_LONGEST_BAR = 30
_ROOM_FOR_CTRL_C = 3  # cells. A terminal echoes it, and a bar that wrapped would not be wiped


def odds_command(args: Namespace) -> None:
    fights = USUAL_FIGHTS if args.fights is None else args.fights
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refused(f"--fights takes 1 to {MOST_FIGHTS:,}. The usual is {USUAL_FIGHTS:,}.")
    matchup = _matchup(args)
    first = matchup.trial(0)
    assumes = list(report.assumptions(first.table.encounter, waves=args.waves))
    first.require_a_fight()
    tally = _play(matchup, fights)
    if args.json:
        print(json.dumps(_as_data(tally, assumes), indent=2))
    else:
        print("\n".join(map(printable, _as_lines(tally, assumes))))


def _matchup(args: Namespace) -> Matchup:
    folder = folders.saves_folder(args.saves)
    path = folders.find(args.file, folder)
    save = path
    if names_a_prepared_file(path):
        path = save_of_prepared.original(path)
        in_play = None if args.fresh else _save_in_play(path, folder)
        if not in_play:
            return Matchup(prepared=path, folder=folder, seed=args.seed, waves=args.waves)
        warn(f"These odds are from where play stands in {in_play}. For the start, add --fresh.")
        save = in_play
    session = open_save(save, folder)
    packed = pack(session.version.encounter)
    return Matchup(rules=session.game.id, packed=packed, seed=args.seed, waves=args.waves)


def _save_in_play(path: Path, folder: Path) -> Path | None:
    """A GM who has edited the file since is tuning the fight, and wants the odds of the edit."""
    # Looking for a save in the saves folder would make that folder.
    save = save_of_prepared.save_for(path, folder) if folder.is_dir() else folders.save_beside(path)
    if not save.exists():
        return None
    if open_save(save, folder).version.encounter.prepared != prepared.digest(path):
        warn(f"{path} has changed since play began. These odds are of the file, not of {save}.")
        return None
    return save


def _play(matchup: Matchup, fights: int) -> Tally:
    """All the fights or, after Ctrl+C, those so far, whose margin says how rough that is."""
    with closing(tallies(matchup, fights)) as series:
        shown = _with_progress(series, fights) if sys.stderr.isatty() else series
        tally = next(shown)
        with suppress(KeyboardInterrupt):
            for tally in shown:  # noqa: B007
                pass
    return tally


def _with_progress(series: Iterable[Tally], fights: int) -> Iterator[Tally]:
    from rich.console import Console
    from rich.progress import Progress

    # With no thread to refresh it, since the pool forks.
    console = Console(stderr=True)
    console.width -= _ROOM_FOR_CTRL_C
    with Progress(console=console, transient=True, auto_refresh=False) as progress:
        task = progress.add_task("Fighting", total=fights)
        progress.refresh()
        for tally in series:
            said = f"{percent(tally.share('win')):>4} to win; Ctrl+C stops here"
            progress.update(task, completed=tally.fights, description=said, refresh=True)
            yield tally


def _as_lines(tally: Tally, assumes: list[str]) -> Iterator[str]:
    yield f"{report.headline(tally)}. {report.other_endings(tally)}."
    yield ""
    yield "Drops  Dies"
    for risk in tally.risks:
        drops = report.chance(risk.down, tally.fights)
        dies = report.chance(risk.dead, tally.fights)
        yield f"{drops:>5} {dies:>5}  {risk.name} ({risk.side})"
    bars = report.histogram(tally)
    if bars:
        yield ""
        yield f"Rounds: {tally.mean_rounds:.1f} on average"
        for label, share in bars.items():
            bar = "#" * round(_LONGEST_BAR * share / max(bars.values()))
            yield f"{label:>5} {percent(share):>5}  {bar}".rstrip()
    yield ""
    yield "This assumes:"
    yield from (f"  {line}" for line in assumes)


def _as_data(tally: Tally, assumes: list[str]) -> dict[str, object]:
    return {
        "fights": tally.fights,
        "win": tally.share("win"),
        "loss": tally.share("loss"),
        "stalemate": tally.share("stalemate"),
        "stalemate_after": STALEMATE,
        "margin": round(tally.margin, 4),
        "rounds": tally.mean_rounds,
        "histogram": dict(sorted(tally.lengths.items())),
        "characters": [risk._asdict() for risk in tally.risks],
        "assumes": assumes,
    }
