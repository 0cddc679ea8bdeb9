"""The random choices that the generators share."""


def chance(random, probability):
    """True with this probability."""
    return random.random() < probability


def some_of(random, probability, **entries):
    """A mapping that has each of these entries with this probability."""
    return {key: value for key, value in entries.items() if chance(random, probability)}


def sample_between(random, items, minimum, maximum):
    """A list of `minimum` to `maximum` of the items, in a random order."""
    count = random.randint(minimum, maximum)
    return random.sample(list(items), count)
