"""Whether this machine's build of the core plays a known match as every other does."""

from p2p_arena.replay.replay import Mismatch, Replay, verify


def find_fault(golden: Replay) -> str | None:
    """What is wrong, in words, if anything is."""
    outcome = verify(golden)
    if isinstance(outcome, Mismatch):
        return (
            f"at tick {outcome.tick} this build has hash {outcome.played:08x}, "
            f"and the golden one is {outcome.recorded:08x}"
        )
    straight, state = golden.opening.copy(), golden.opening.save()
    for tick in range(1, golden.tape.ticks + 1):
        restored = golden.opening.copy()
        restored.restore(state)
        row = golden.tape.row(tick)
        same_events = restored.step(row) == straight.step(row)
        state = restored.save()
        if not same_events or state != straight.save():
            return f"restoring a saved state before tick {tick} changes that tick"
    return None
