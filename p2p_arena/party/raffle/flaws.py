"""Whether a raffle was played as its proof says."""

from msgspec import to_builtins

from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import SettingError
from p2p_arena.party.raffle.seed import hash_of, quoted, seed_of
from p2p_arena.party.raffle.types import RaffleMatch


def flaw_in(match: RaffleMatch) -> str | None:
    """What does not follow from its proof, if it has one."""
    proof, lineup = match.proof, match.lineup
    if not proof:
        return None
    if not lineup:
        return "it has a raffle's proof, and no list"
    for part in proof.contributions:
        if part.secret is None or hash_of(part.secret) != part.hash:
            return f"the bytes of {quoted(part.name)} do not have the hash that was logged first"
    if proof.contributions and (seed := seed_of(match)) != match.seed:
        return f"its seed is {match.seed:08x}, and its list, settings and bytes give {seed:08x}"
    try:
        game = GAMES[match.game]
        config = game.config(proof.settings, [], match.seed, proof.last_tick, lineup)
    except SettingError as error:
        return str(error)
    config["setup"]["rules_version"] = match.rules_version
    stated = all(proof.settings.get(name, own) == own for name, own in match.settings.items())
    if to_builtins(config) != match.config or not stated:
        return "it was not played with the seed, the list and the settings of its receipt"
    return None
