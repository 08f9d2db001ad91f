"""The settings that a recorded match was played with.

A replay lists only the settings that somebody chose. The rest were the defaults of the build that
played it, which may not be this build's, so they are read from its config.
"""

import dataclasses
from contextlib import suppress

from msgspec.structs import replace

from p2p_arena.games.settings import Option, Played, SettingError, Settings, options_of
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.world import ConfigError


def _options(replay: Replay) -> dict[str, Option]:
    kind: type[Settings] = replay.game.settings
    return options_of(kind)


def played_settings(replay: Replay) -> Played:
    """Every setting. Where the config and a chosen value disagree, the rules read the config."""
    match, game = replay.match, replay.game
    shown = game.settings_in(replay.opening.config, match.lineup)
    stated = replay.defaults | (match.proof.settings if match.proof else {}) | match.settings
    played: Played = {
        name: stated.get(name) if shown.get(name) is None else shown[name]
        for name in _options(replay)
    }
    # Another build may have settings of its own.
    return played | {name: value for name, value in match.settings.items() if name not in played}


def left_to_the_game(replay: Replay, played: Played) -> Played:
    """Each automatic value, such as `map=any`, that gives just what was played."""
    match, game = replay.match, replay.game
    left = {name: v for name, v in game.automatic.items() if match.settings.get(name, v) == v}
    if left:
        with suppress(SettingError, ConfigError):
            teams = [player.team for player in match.seats]
            config = game.config(left | {"teams": played["teams"]}, teams, match.seed)
            world = game.world(config)
            outcome = game.settings_in(world.config, None)
            return {name: value for name, value in left.items() if outcome[name] == played[name]}
    return {}


def as_played(replay: Replay) -> Replay:
    """The replay with each played setting as a chosen one, where this build would assume another.

    It is for code that reads a match's settings as a lobby does, with this build's defaults.
    """
    match, played = replay.match, played_settings(replay)
    played |= left_to_the_game(replay, played)
    settings = dict(match.settings)
    for name, option in _options(replay).items():
        if (value := played[name]) != settings.get(name, option.default):
            with suppress(SettingError):
                settings[name] = option.parse(str(value))
    return dataclasses.replace(replay, match=replace(match, settings=settings))
