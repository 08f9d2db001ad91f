from filelock import FileLock
from msgspec.structs import replace

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.match.types import Match
from p2p_arena.peer.api.events import MatchEnded
from p2p_arena.runtime.scoring import Scoring
from p2p_arena.store.scores import ScoreBook
from tests.rigs.results import result_with

RESULT = result_with({"Ada": 13})
MATCH = Match(RESULT.match_id, 1, "pong", {}, {}, 0, 0, (Player("a/0", "Ada", "a" * 12, 0, 0),))


def test_a_busy_database_holds_up_no_peer_and_loses_no_result(home):
    scoring = Scoring(home, print)
    with FileLock(home / "locks" / "scores"):
        scoring.begin(MATCH)
        scoring.end(MatchEnded(RESULT))
    scoring.close()
    assert [score.name for score in ScoreBook(home).by_game()["pong"]] == ["Ada"]


def test_a_raffle_and_a_match_taken_over_from_a_replay_are_not_stored(home):
    for match in (replace(MATCH, seats=()), replace(MATCH, taken_over_at=0)):
        scoring = Scoring(home, print)
        scoring.begin(match)
        scoring.end(MatchEnded(RESULT))
        scoring.close()
    assert not any(ScoreBook(home).by_game().values())


def test_a_result_that_cannot_be_stored_is_remarked_on(home):
    (home / "scores.sqlite").mkdir(parents=True)
    notices = []
    scoring = Scoring(home, notices.append)
    scoring.end(MatchEnded(RESULT))
    scoring.close()
    assert "not stored" in notices[0].text
