"""The settings and tuning of artillery and target practice."""

import math
from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta

from p2p_arena.games.artillery.bot import ArtilleryBot
from p2p_arena.games.artillery.hills import MARGIN, raise_hills, spread_out
from p2p_arena.games.artillery.orders import ArtilleryKey, Weapon, input_layout
from p2p_arena.games.artillery.sentences import SENTENCES
from p2p_arena.games.artillery.touch import ArtilleryTouch
from p2p_arena.games.artillery.view import FIELD_WIDTH, ArtilleryEvent, ArtilleryView, read_view
from p2p_arena.games.deeds import Act
from p2p_arena.games.game import Eased, Game, InputFormat, Placing, in_units, places_by, sides_of
from p2p_arena.games.lineup import Lineup
from p2p_arena.games.settings import Played, Settings, Skill
from p2p_arena.sim.core import to_fixed, to_ticks
from p2p_arena.sim.world import Config, World

_TOGETHER_FROM_SEATS = 4


class GunnerySettings(Settings, frozen=True):
    turn_seconds: Annotated[int, Meta(ge=5, le=120, title="Seconds a turn")] = 30
    fuel: Annotated[int, Meta(ge=0, le=500, title="Fuel a turn")] = 100
    wind: Annotated[bool, Meta(title="Wind")] = False


class ArtillerySettings(GunnerySettings, frozen=True):
    health: Annotated[int, Meta(ge=1, le=500, title="Health")] = 100
    teams: Annotated[bool, Meta(title="Two teams")] = False
    turns: Annotated[Literal["auto", "alternate", "together"], Meta(title="Turns")] = "auto"
    friendly_fire: Annotated[bool, Meta(title="Friendly fire")] = False
    same_loadout: Annotated[bool, Meta(title="Same loadout for all")] = True
    sudden_death: Annotated[int, Meta(ge=2, le=99, title="Sudden death from round")] = 10


class PracticeSettings(GunnerySettings, frozen=True):
    shots: Annotated[int, Meta(ge=0, le=99, title="Shots (0 for endless)")] = 10


SomeGunnery = TypeVar("SomeGunnery", bound=GunnerySettings)


TANK_TUNING = {
    "drive_speed": to_fixed(0.8),
    "steepest_climb": to_fixed(1.3),
    "steepest_ground": to_fixed(1.5),
    "hull_radius": to_fixed(21),
    "hull_height": to_fixed(17),
    "half_track": to_fixed(16),
    "barrel_length": to_fixed(29),
}


def _weapon(
    damage: int,
    percent: int,
    slots: int,
    *,
    blast: float,
    crater: float,
    at_least: int = 1,
    weight: float = 1,
    side_petals: int = 0,
) -> Config:
    return {
        "damage": damage,
        "slots": slots,
        "percent": percent,
        "at_least": at_least,
        "weight": to_fixed(weight),
        "blast_radius": to_fixed(blast),
        "crater_radius": to_fixed(crater),
        "side_petals": side_petals,
    }


_WEAPONS = {
    Weapon.SHOT: _weapon(10, 90, 10, blast=42, crater=22),
    Weapon.NUKE: _weapon(100, 25, 1, blast=130, crater=92, at_least=0),
    Weapon.FLOWER: _weapon(20, 75, 4, blast=34, crater=9, side_petals=4),
    Weapon.BULLET: _weapon(12, 80, 6, blast=28, crater=14, weight=0.4),
}


def seat_rows(sides: Sequence[int], places: Sequence[float]) -> list[Config]:
    return [
        {"side": side, "x": to_fixed(x), "angle": 50 if x < FIELD_WIDTH / 2 else 130, "power": 50}
        for side, x in zip(sides, places, strict=True)
    ]


def deal_places(sides: Sequence[int], random: Random, margin: float = MARGIN) -> list[float]:
    """By lot, with each side together."""
    seats, lots = len(sides), {side: random.random() for side in sorted(set(sides))}
    left_to_right = sorted(random.sample(range(seats), seats), key=lambda n: lots[sides[n]])
    places = dict(zip(left_to_right, spread_out(seats, random, margin=margin), strict=True))
    return [places[seat] for seat in range(seats)]


def battle_placings(view: ArtilleryView, *, by_damage: bool = False) -> list[Placing]:
    places = places_by([_merit(view, tank.side)[: 2 + by_damage] for tank in view.tanks])
    return [
        Placing(
            place,
            tank.damage,
            {"damage": tank.damage, "kills": tank.kills, "hits": tank.hits, "shots": tank.shots},
        )
        for place, tank in zip(places, view.tanks, strict=True)
    ]


def _shared_tuning(
    settings: GunnerySettings, sides: Sequence[int], places: Sequence[float], random: Random
) -> dict[str, Any]:
    return {
        "seats": seat_rows(sides, places),
        "turn_ticks": to_ticks(settings.turn_seconds),
        "rest_ticks": to_ticks(0.9),
        "fuel": to_fixed(settings.fuel),
        "bedrock": to_fixed(20),
        **TANK_TUNING,
        "gravity": to_fixed(0.12),
        "strongest_wind": to_fixed(0.014) * settings.wind,
        "strongest_gust": to_fixed(0.006) * settings.wind,
        "slowest_shell": to_fixed(2),
        "fastest_shell": to_fixed(15),
        "bloom_height": to_fixed(150),
        "petal_spread": to_fixed(0.75),
        "weapons": [dict(row) for row in _WEAPONS.values()],
        "ground": [to_fixed(height) for height in raise_hills(random, places)],
    }


class _Gunnery(Game[SomeGunnery, ArtilleryView]):
    events = ArtilleryEvent
    sentences = SENTENCES
    acts = MappingProxyType(
        {
            ArtilleryEvent.SHOT: (Act.SHOT,),
            ArtilleryEvent.HURT: (Act.HURT,),
            ArtilleryEvent.TARGET_HIT: (Act.HIT,),
            ArtilleryEvent.KILL: (Act.KILL,),
            ArtilleryEvent.PICKUP: (Act.PICKUP,),
        }
    )
    announcements = frozenset(
        {
            ArtilleryEvent.VOLLEY,
            ArtilleryEvent.KILL,
            ArtilleryEvent.SUDDEN_DEATH,
            ArtilleryEvent.TARGET_HIT,
        }
    )
    eased = (Eased(r"tanks\[\d+\]\.pos\..", to_fixed(60)),)
    tap_bits = (ArtilleryKey.LEFT | ArtilleryKey.RIGHT).value

    def settings_in(self, config: Any, lineup: Lineup | None) -> Played:
        return {
            "turn_seconds": in_units(config.turn_ticks, to_ticks(1)),
            "fuel": in_units(config.fuel, to_fixed(1)),
            "wind": bool(config.strongest_wind or config.strongest_gust),
        }

    def view(self, world: World) -> ArtilleryView:
        return read_view(world)

    def bot(self, seat: int, skill: Skill, random: Random) -> ArtilleryBot:
        return ArtilleryBot(seat, skill, random)

    def touch_controls(self, seat: int) -> ArtilleryTouch:
        return ArtilleryTouch(seat)

    def input_format(self, rules_version: int) -> InputFormat:
        return input_layout(rules_version).format

    def describe_input(self, word: int, rules_version: int) -> str:
        return input_layout(rules_version).describe(word)


class Artillery(_Gunnery[ArtillerySettings]):
    name = "artillery"
    title = "Artillery"
    core = "artillery"
    settings = ArtillerySettings
    automatic = MappingProxyType({"turns": "auto"})

    def tuning(self, settings: ArtillerySettings, teams: Sequence[int], seed: int) -> Config:
        random, seats = Random(seed), len(teams)
        sides = sides_of(teams, in_teams=settings.teams)
        crowded = not settings.teams and seats >= _TOGETHER_FROM_SEATS
        return _shared_tuning(settings, sides, deal_places(sides, random), random) | {
            "teams": int(settings.teams),
            "together": int(settings.turns == "together" or (settings.turns == "auto" and crowded)),
            "friendly_fire": int(settings.friendly_fire),
            "same_loadout": int(settings.same_loadout),
            "first_side": random.choice(sorted(set(sides))),
            "health": settings.health,
            "sudden_death_round": settings.sudden_death,
            "health_toll": math.ceil(settings.health / 10),
        }

    def settings_in(self, config: Any, lineup: Lineup | None) -> Played:
        return super().settings_in(config, lineup) | {
            "health": config.health,
            "teams": bool(config.teams),
            "turns": "together" if config.together else "alternate",
            "friendly_fire": bool(config.friendly_fire),
            "same_loadout": bool(config.same_loadout),
            "sudden_death": config.sudden_death_round,
        }

    def placings(self, world: World) -> list[Placing]:
        return battle_placings(read_view(world))


class Practice(_Gunnery[PracticeSettings]):
    """Several players shoot at the one target together, and cannot hurt each other."""

    name = "practice"
    title = "Target practice"
    core = "practice"
    settings = PracticeSettings

    def tuning(self, settings: PracticeSettings, teams: Sequence[int], seed: int) -> Config:
        random, seats = Random(seed), len(teams)
        places = spread_out(seats, random, width=min(760, 200 + 100 * seats))
        random.shuffle(places)
        return _shared_tuning(settings, range(seats), places, random) | {
            "together": 1,
            "same_loadout": 1,
            "health": 100,
            "last_round": settings.shots,
            "targets": {
                "radius": to_fixed(24),
                "margin": to_fixed(80),
                "nearest": to_fixed(200),
                "farthest": to_fixed(1000),
                "lowest": to_fixed(40),
                "highest": to_fixed(130),
            },
        }

    def settings_in(self, config: Any, lineup: Lineup | None) -> Played:
        return super().settings_in(config, lineup) | {"shots": config.last_round}

    def placings(self, world: World) -> list[Placing]:
        tanks = read_view(world).tanks
        places = places_by([tank.hits for tank in tanks])
        return [
            Placing(place, tank.hits, {"hits": tank.hits, "shots": tank.shots})
            for place, tank in zip(places, tanks, strict=True)
        ]


def _merit(view: ArtilleryView, side: int) -> tuple[int, int, int]:
    """The most health left, among the dead whoever held out longest, and the damage done."""
    tanks = [tank for tank in view.tanks if tank.side == side]
    health = sum(tank.health for tank in tanks)
    lasted = 0 if health else max(tank.died_in_turn for tank in tanks)
    return health, lasted, sum(tank.damage for tank in tanks)
