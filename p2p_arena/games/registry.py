"""Every game, by the name that commands, logs and replays use."""

from p2p_arena.games.artillery.game import Artillery, Practice
from p2p_arena.games.game import AnyGame
from p2p_arena.games.pong.game import Pong
from p2p_arena.games.roulette.game import Roulette
from p2p_arena.games.tanks.game import Tanks

_ALL: list[AnyGame] = [Pong(), Tanks(), Artillery(), Practice(), Roulette()]

GAMES: dict[str, AnyGame] = {game.name: game for game in _ALL}
RULES_VERSIONS: dict[str, int] = {game.name: game.rules_version for game in _ALL}
