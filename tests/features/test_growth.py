"""Work grows in step with the input. This counts calls, which no machine's speed affects; `make bench` has times."""

import cProfile
import pstats

import pytest
from shapes import SHAPES

SMALL_SIZE = 50


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_ten_times_the_size_takes_at_most_twelve_times_the_calls(project, shape):
    # The first check loads modules and schemas.
    _, start_up, small, large = [calls_to_check(project, shape, size) for size in (1, 1, SMALL_SIZE, 10 * SMALL_SIZE)]
    assert large - start_up <= 12 * (small - start_up)


def calls_to_check(project, shape, size):
    sample = project(shape.files(size))
    with cProfile.Profile() as profile:
        rules = sample.rules()
    assert rules.count(shape.rule) == shape.count(size)
    return pstats.Stats(profile).total_calls
