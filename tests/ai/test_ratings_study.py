"""The study of ratings finds strengths that are known, and notices predictions that are wrong."""

from random import Random

import pytest

from studies.ratings.check import Prediction, gaps
from studies.ratings.field import FIELDS
from studies.ratings.fit import measure
from studies.ratings.record import Played


@pytest.mark.parametrize("only_winning", [False, True])
def test_known_strengths_are_found_within_their_deviations(only_winning):
    random, truth = Random(0), dict(zip(FIELDS["mahjong"], (1300, 1450, 1550, 1700), strict=True))
    played = []
    for _ in range(1000):
        bots = tuple(random.choices(list(truth), k=3))
        times = [random.expovariate(10 ** (truth[bot] / 400)) for bot in bots]
        played.append(Played(bots, tuple(1 + sorted(times).index(time) for time in times)))
    for bot, found in measure("mahjong", played, only_winning).items():
        assert abs(found.rating - truth[bot]) <= 3 * found.deviation <= 60


def test_a_game_drawn_many_times_is_still_one_piece_of_evidence():
    predictions = [Prediction(number, 0.7, number % 5 < 3, True) for number in range(100)]
    assert gaps(predictions) == gaps(predictions * 10) == ("10.0", "−10.0 ± 9.6")
