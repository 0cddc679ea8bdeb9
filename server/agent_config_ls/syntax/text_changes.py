"""Finding where two versions of a text differ."""


def changed_range(old: str, new: str) -> tuple[int, int]:
    """The start and the end of the shortest part of the old text that has to be replaced to give the new one."""
    start = _common_prefix_length(old, new)
    end = len(old) - _common_suffix_length(old, new, min(len(old), len(new)) - start)
    return start, end


def _common_prefix_length(old: str, new: str) -> int:
    # Halving compares in C. A loop over characters would cost more than the parse that it saves.
    low = 0
    high = min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        if old[low:middle] == new[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def _common_suffix_length(old: str, new: str, maximum: int) -> int:
    low = 0
    high = maximum
    while low < high:
        middle = (low + high + 1) // 2
        if old[len(old) - middle : len(old) - low] == new[len(new) - middle : len(new) - low]:
            low = middle
        else:
            high = middle - 1
    return low
