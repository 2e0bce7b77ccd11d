import pytest

from ladder import widgets as w
from ladder.widgets.expansions import STRATEGIES

TINY = "came lame lime case cast cost lost".split()


def test_the_player_replays_the_real_search():
    says = [frame["says"] for frame in w.SearchPlayer("came", "lost", TINY).data["frames"]]
    assert [
        sentence.split()[0] for sentence in says[1:7]
    ] == "came case lame cast lime cost".split()
    assert says[-1] == "4 steps, after expanding 6 words: came → case → cast → cost → lost"


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    "pair", [("blue", "pink"), ("cat", "cat"), ("cat", "cot"), ("black", "zebra")]
)
def test_the_player_expands_the_front_of_the_queue_that_it_shows(strategy, pair):
    data = w.SearchPlayer(*pair, strategy=strategy).data
    for now in range(min(data["steps"], 60)):
        waiting = [x for x in data["words"] if x["found"] <= now < (x["expanded"] or 10**9)]
        going = data["words"][data["frames"][now + 1]["word"]]
        assert going in waiting
        assert strategy == "both ends" or going is min(waiting, key=lambda word: word["rank"])


def test_the_race_counts_both_sides():
    assert "the scan takes 42 operations, and the walk 11" in repr(w.Race("came", "lost", TINY))
