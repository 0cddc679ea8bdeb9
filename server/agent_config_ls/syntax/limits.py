"""Bounds on what is read, far above real use. docs/limits.md states them."""

MAX_CHARACTERS = 2_000_000
MAX_VALUES = 200_000
MAX_NESTING = 100
MAX_EXPANDED_VALUES = 1_000_000
MAX_CHAIN_LENGTH = 100
MAX_BROKEN_PARTS = 500

TOO_LARGE = f"This file is larger than {MAX_CHARACTERS:,} characters"
TOO_MANY_VALUES = f"This file holds more than {MAX_VALUES:,} keys and values"
TOO_DEEP = f"Values are nested more than {MAX_NESTING} levels deep"
TOO_EXPANSIVE = f"The aliases expand to more than {MAX_EXPANDED_VALUES:,} values"


class LimitExceeded(Exception):
    """A file passes one of these bounds at `offset`, and is not checked."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset
