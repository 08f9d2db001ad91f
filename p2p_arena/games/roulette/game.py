"""The roulette's settings and tuning."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, Any, NoReturn

from msgspec import Meta

from p2p_arena.games.game import Game, InputFormat, Placing, in_units
from p2p_arena.games.lineup import MAX_HEALTH, Entrant, Lineup, Picture
from p2p_arena.games.roulette.sentences import SENTENCES
from p2p_arena.games.roulette.view import (
    MAX_FINALISTS,
    MAX_WINNERS,
    Logo,
    RouletteEvent,
    RouletteView,
    read_view,
)
from p2p_arena.games.settings import Played, SettingError, Settings, Skill
from p2p_arena.sim.core import TURN, Tick, to_angle, to_fixed, to_ticks, to_vector
from p2p_arena.sim.world import Config, World

AREA = (1200, 800)
LOGO_SIDE = 160
"""The most that a logo measures, either way."""
BUILT_IN_SHAPE = (8, 5)


class RouletteSettings(Settings, frozen=True):
    health: Annotated[int, Meta(ge=1, le=MAX_HEALTH, title="Health")] = 3
    variance: Annotated[int, Meta(ge=0, le=45, title="Bounce variance")] = 10
    winners: Annotated[int, Meta(ge=1, le=MAX_WINNERS, title="Winners")] = 1


def logo_size(picture: Picture | None) -> tuple[float, float]:
    width, height = (picture.width, picture.height) if picture else BUILT_IN_SHAPE
    scale = LOGO_SIDE / max(width, height)
    return width * scale, height * scale


def starting_health(settings: RouletteSettings, lineup: Lineup) -> list[int]:
    return [entrant.health or settings.health for entrant in lineup.entrants]


def resting_view(settings: RouletteSettings, lineup: Lineup) -> RouletteView:
    """Before the start, with no more names than fit: the sections in list order, at rest."""
    count, health = len(lineup.entrants), starting_health(settings, lineup)
    width, height = logo_size(lineup.picture)
    return RouletteView(
        tick=0,
        half_width=AREA[0] / 2,
        half_height=AREA[1] / 2,
        logo=Logo(0, 0, width / 2, height / 2, 0),
        turned=0,
        owners=list(range(count)),
        bounds=[2 * sum(AREA) * n / max(1, count) for n in range(count + 1)],
        health=health,
        full_health=health,
        hit_ticks=[0] * count,
        places=[0] * count,
        entries=list(range(count)),
    )


@lru_cache(maxsize=8)
def usual_ticks(entries: int, health: int) -> Tick:
    """About how long each winner takes, from one trial."""
    names = Lineup(tuple(Entrant(str(n)) for n in range(min(entries, MAX_FINALISTS))))
    game = Roulette()
    world = game.world(game.config({"health": health}, [], 0, lineup=names))
    while not world.over:
        world.run(array("I"), to_ticks(1))
    return world.tick + int(world.config.applause_ticks)


class Roulette(Game[RouletteSettings, RouletteView]):
    name = "roulette"
    title = "Logo roulette"
    core = "roulette"
    settings = RouletteSettings
    events = RouletteEvent
    sentences = SENTENCES
    announcements = frozenset({RouletteEvent.OUT, RouletteEvent.WIN})
    tap_bits = 0

    def tuning(self, settings: RouletteSettings, teams: Sequence[int], seed: int) -> Config:
        return {
            "half_area": _halved(*AREA),
            "variance": to_angle(settings.variance),
            "flattest_angle": to_angle(12),
            "lap_ticks": to_ticks(20),
            "slowest_speed": to_fixed(3.6),
            "top_speed": to_fixed(90),
            "speed_per_hit": to_fixed(1.1),
            "easing_ticks": to_ticks(0.5),
            "winners": settings.winners,
            "applause_ticks": to_ticks(3),
        }

    def lineup_tuning(self, settings: RouletteSettings, lineup: Lineup) -> Config:
        if 0 < (people := len(lineup.tickets)) < settings.winners:
            who = f"{people} different people" if people > 1 else "one person"
            raise SettingError(f"{settings.winners} winners cannot be drawn from {who}")
        # Of `Ada` and `ada`, a seed gives the one that it gave in version 1.
        spellings = {name: entry for entry, name in enumerate(lineup.names)}
        alone = [spellings[name] for name in lineup.names]
        return {
            "half_logo": _halved(*logo_size(lineup.picture)),
            "health": starting_health(settings, lineup),
            "person": lineup.people if settings.winners > 1 else alone,
        }

    def settings_in(self, config: Any, lineup: Lineup | None) -> Played:
        entrants = enumerate(lineup.entrants if lineup else ())
        healths = Counter(config.health[entry] for entry, each in entrants if not each.health)
        return {
            "health": healths.most_common(1)[0][0] if healths else None,
            "variance": in_units(config.variance, TURN / 360),
            # Version 1 of the rules has one winner, and no such field.
            "winners": config.winners or 1,
        }

    def view(self, world: World) -> RouletteView:
        return read_view(world)

    def bot(self, seat: int, skill: Skill, random: Random) -> NoReturn:
        raise ValueError("the roulette has no seat for a bot")

    def touch_controls(self, seat: int) -> NoReturn:
        raise ValueError("the roulette has no seat for a phone")

    def placings(self, world: World) -> list[Placing]:
        """The winners come first, and then the last bounce's order. The rest share the last place.

        A bounce that is cut short has no winner: the names that are left share a place.
        """
        view, config = read_view(world), world.config
        decided, undecided = len(view.winners), view.winner is None
        ahead = decided - (not undecided)
        placings = [Placing(ahead + len(view.entries), 0, {})] * config.lineup.names
        for entry, place, health in zip(view.entries, view.places, view.health, strict=True):
            placings[entry] = Placing(ahead + (place or int(undecided)), 0, {"health": health})
        for order, entry in enumerate(view.winners if config.winners > 1 else ()):
            placings[entry] = Placing(order, decided - order, placings[entry].figures)
        return placings

    def input_format(self, rules_version: int) -> InputFormat:
        return InputFormat()


def _halved(width: float, height: float) -> dict[str, int]:
    return to_vector(width / 2, height / 2)
