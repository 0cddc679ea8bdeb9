"""Finding the texts that are a few edits from another, among thousands, without comparing it with each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator


class LetterIndex:
    """Which texts have which letter where. A set of texts is an integer with a bit for each, to work on all at once."""

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._by_length: dict[int, int] = defaultdict(int)
        self._by_letter: dict[tuple[int, str], int] = defaultdict(int)
        self._all = (1 << len(texts)) - 1
        for number, text in enumerate(texts):
            bit = 1 << number
            self._by_length[len(text)] |= bit
            for position_and_letter in enumerate(text):
                self._by_letter[position_and_letter] |= bit

    def matches(self, text: str, most_edits: int) -> Iterator[int]:
        """The numbers of the texts that are at most that many edits away, nearest first. One may come again."""
        from rapidfuzz.distance import OSA

        lacking_at_most = self._lacking_at_most(text, most_edits)
        for edits in range(most_edits + 1):
            candidates = 0
            # Each letter that a text lacks takes an edit, and so does each by which it is longer.
            for growth in range(-edits, edits + 1):
                candidates |= self._by_length.get(len(text) + growth, 0) & lacking_at_most[edits - max(growth, 0)]
            while candidates:
                lowest_bit = candidates & -candidates
                candidates ^= lowest_bit
                number = lowest_bit.bit_length() - 1
                if OSA.distance(text, self._texts[number]) <= edits:
                    yield number

    def _lacking_at_most(self, text: str, most_edits: int) -> list[int]:
        """For each count up to `most_edits`, the texts that lack no more of this one's letters near their places."""
        lacking_at_most = [self._all] * (most_edits + 1)
        for position, letter in enumerate(text):
            with_letter = 0
            for near in range(position - most_edits, position + most_edits + 1):
                with_letter |= self._by_letter.get((near, letter), 0)
            with_one_to_spare = 0
            for count, texts in enumerate(lacking_at_most):
                lacking_at_most[count] = texts & with_letter | with_one_to_spare
                with_one_to_spare = texts
        return lacking_at_most
