"""Refusing to write over a file of another kind, before any work is done."""

from pathlib import Path

from p2p_arena.cli.output import CommandError, Exit, usage_error
from p2p_arena.store.decoding import NotTextError, decode
from p2p_arena.store.home import explain
from p2p_arena.store.overwriting import OutputKind, require_replaceable, start_of

_OPENING_BYTES = 8192


def check_output(out: Path, kind: OutputKind) -> None:
    try:
        require_replaceable(out, kind)
    except FileExistsError as error:
        raise usage_error(f"Will not overwrite {out}: {error}. Name another file.") from None
    except OSError as error:
        raise cannot_write(out, error) from None


def cannot_write(out: Path, error: OSError) -> CommandError:
    return CommandError(Exit.BAD_INPUT, "cannot_write", f"Cannot write {out}: {explain(error)}.")


def opening_lines(path: Path) -> list[str]:
    """The first lines of a text that are not blank, however an editor has saved it."""
    try:
        text = decode(start_of(path, _OPENING_BYTES), errors="replace")
    except NotTextError:
        return []
    return [line.strip() for line in text.replace("\ufeff", "").splitlines() if line.strip()]
