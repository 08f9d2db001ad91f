"""The `desync` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import CommandError, Exit, Output, game_keys, hex_hash
from p2p_arena.cli.pictures import draw_desync
from p2p_arena.desync.case import Case
from p2p_arena.desync.differences import Difference, shown
from p2p_arena.desync.divergence import Divergence, first_divergence
from p2p_arena.desync.selftest import find_fault
from p2p_arena.replay.transcript import presses
from p2p_arena.sim.core import TICKS_PER_SECOND, clock_time
from p2p_arena.store.bundles import load_case
from p2p_arena.store.replays import load_replay, selftest_paths

INPUTS_SHOWN = TICKS_PER_SECOND // 2

app = Typer(help="Explain why two peers disagreed.")

ReplayFile = Annotated[Path, Argument(metavar="REPLAY")]


@app.command()
def show(
    bundle: Annotated[Path, Argument(metavar="BUNDLE", help="What a desync left behind.")],
    picture: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw both worlds over each other.")
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Say in plain words what went wrong, and on which peer."""
    case = load_case(bundle)
    if picture:
        draw_desync(case, picture)
    tick = case.verdict.tick
    inputs = list(presses(case.replay, max(0, tick - INPUTS_SHOWN), tick, held_too=True))
    lines = [
        f"{case.replay.game.title}: the first bad tick is {tick}, {clock_time(tick)} in.",
        f"At fault: {', '.join(case.blamed) or 'nobody'}.",
        *case.reasons,
        "",
        *_field_lines(case),
        "",
        *(["Inputs just before:"] if inputs else []),
        *(f"  tick {press.tick}  {press.name}: {press.keys}" for press in inputs),
        "Peers:",
        *(
            f"  {t.name}: hash {hex_hash(t.hash)}, run again {hex_hash(t.rerun_hash)}, "
            f"P2P Arena {t.build.version} on {t.build.platform}"
            for t in case.bundle.reports
        ),
        *([f"Wrote {picture}."] if picture else []),
    ]
    Output(as_json).event(
        "desync",
        "\n".join(lines),
        **event_keys(case, bundle),
        reasons=case.reasons,
        compared=[case.trusted.name, case.suspect.name],
        values={path: [first, second] for path, first, second in case.differences},
        inputs=[press._asdict() for press in inputs],
        picture=picture and str(picture),
    )


def event_keys(case: Case, bundle: Path | None) -> dict[str, object]:
    return {
        "tick": case.verdict.tick,
        "blamed": case.blamed,
        "fields": [difference.path for difference in case.differences],
        "repaired": case.verdict.repaired,
        "bundle": bundle and str(bundle),
    }


def _field_lines(case: Case) -> list[str]:
    if case.worlds is None:
        return ["The states cannot be compared: one is too old, or of a build with other fields."]
    heading = f"Fields that differ at tick {case.bundle.tick}:"
    return [heading, *_table(case.trusted.name, case.suspect.name, case.differences)]


def _table(first: str, second: str, differences: list[Difference]) -> list[str]:
    rows = [("", first, second), *((path, shown(a), shown(b)) for path, a, b in differences)]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    return [f"  {path:{widths[0]}}  {a:>{widths[1]}}  {b:>{widths[2]}}" for path, a, b in rows]


@app.command()
def diff(first: ReplayFile, second: ReplayFile, as_json: shared.Json = False) -> None:
    """Say whether the config, the inputs or the simulation parted first, and where."""
    replays = load_replay(first), load_replay(second)
    output = Output(as_json)
    divergence = first_divergence(*replays)
    if divergence is None:
        ticks = replays[0].tape.ticks
        text = f"The same: config, inputs and hashes, for all {ticks} ticks."
        output.event("compared", text, parted=None, tick=ticks, values={})
        return
    output.event(
        "compared",
        "\n".join(_table("first", "second", divergence.differences)),
        parted=divergence.what,
        tick=divergence.tick,
        values={path: [a, b] for path, a, b in divergence.differences},
    )
    raise CommandError(Exit.CHECK_FAILED, "different", _sentence(divergence))


def _sentence(divergence: Divergence) -> str:
    tick = divergence.tick
    match divergence.what:
        case "config":
            return "The configs differ, so these are not the same match."
        case "inputs":
            return f"The inputs parted first, at tick {tick}."
        case "simulation":
            first = (tick - 1) // TICKS_PER_SECOND * TICKS_PER_SECOND + 1
            return (
                f"The simulation parted first, between ticks {first} and {tick}, on the same "
                "inputs. `replay verify` tells which of the two this build agrees with."
            )
        case "length":
            return f"They agree up to tick {tick}, where one of them stops."


@app.command()
def selftest(as_json: shared.Json = False) -> None:
    """Check this build against golden hashes, and that saving a state changes nothing."""
    output = Output(as_json)
    faults = []
    for golden in map(load_replay, selftest_paths()):
        fault, ticks = find_fault(golden), golden.tape.ticks
        faults += [f"In {golden.rules_title}, {fault}."] if fault else []
        output.event(
            "selftest",
            f"{golden.rules_title}: {fault or f'{ticks} ticks as expected'}",
            **game_keys(golden.game.name),
            rules_version=golden.match.rules_version,
            ticks=ticks,
            passed=not fault,
        )
    if faults:
        advice = "This build would fall out of step with others. Install it again."
        raise CommandError(Exit.CHECK_FAILED, "selftest", " ".join([*faults, advice]))
