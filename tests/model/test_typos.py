"""Suggestions among many names, which go through an index."""

from random import Random

import pytest

from agent_config_ls.model.typos import KnownNames, nearest
from support.random_text import seeds

LETTERS = "abAB_-1é"


@pytest.mark.parametrize("seed", seeds(5))
def test_the_index_suggests_what_comparing_with_every_name_would(seed):
    random = Random(seed)
    names = ["".join(random.choices(LETTERS, k=random.randint(0, 18))) for _ in range(200)]
    known = KnownNames(names)
    suggestions = []
    for _ in range(500):
        original = random.choice(names)
        name = misspelt(random, original)
        left_out = random.choice(((), (original,)))
        suggestions.append(known.nearest(name, left_out))
        assert suggestions[-1] == nearest(name, [other for other in names if other not in left_out]), name
    assert 50 < suggestions.count(None) < 450


def test_a_long_list_of_known_names_ends_in_a_count():
    known = KnownNames("abcdefghij")
    assert known.sentence(left_out=("a",)) == "Known: `b`, `c`, `d`, `e`, `f`, `g`, `h` and 2 more."
    assert known.sentence(left_out=("a", "b")).endswith("`i` and `j`.")
    assert KnownNames("a").sentence(left_out=("a",)) == ""


def misspelt(random, name):
    """A name with up to four letters added, dropped, replaced or swapped."""
    for _ in range(random.randint(0, 4)):
        index = random.randint(0, len(name))
        pair = name[index : index + 2]
        letter = random.choice(LETTERS)
        name = (
            name[:index] + random.choice((letter + pair, pair[1:], letter + pair[1:], pair[::-1])) + name[index + 2 :]
        )
    return name
