"""A file past each limit. The benchmark imports this module too, so it needs only the standard library."""

from collections.abc import Callable
from typing import NamedTuple

_SPEC = "orx.yaml"
_CONFIG = ".ll/ll-config.json"
_MANIFEST = "lllm.toml"


class OversizedFile(NamedTuple):
    """A file's name, a function that builds its text when it is needed, and a phrase of the finding that it gets."""

    name: str
    make_text: Callable[[], str]
    phrase: str


def _nested_blocks():
    return "".join(" " * depth + "a:\n" for depth in range(1500))


def _nested_aliases():
    """Lists that each hold the one before."""
    text = "a0: &a0 [x]\n"
    for level in range(1, 200):
        text += f"a{level}: &a{level} [*a{level - 1}]\n"
    return text


def _multiplying_aliases():
    """Lists that each hold the one before ten times, which is known as the billion laughs."""
    text = "a0: &a0 [x, x, x]\n"
    for level in range(1, 12):
        aliases = ", ".join([f"*a{level - 1}"] * 10)
        text += f"a{level}: &a{level} [{aliases}]\n"
    return text


OVERSIZED = {
    "size": OversizedFile(_SPEC, lambda: "# padding\n" * 1_000_000, "larger than"),
    "values": OversizedFile(_SPEC, lambda: "a: [" + "1," * 900_000 + "]\n", "more than 200,000"),
    "values, for the slow parser": OversizedFile(
        _SPEC, lambda: "a: [b:c, " + "1," * 900_000 + "]\n", "more than 200,000"
    ),
    "flow nesting": OversizedFile(_SPEC, lambda: "a: " + "[" * 100_000, "nested"),
    "block nesting": OversizedFile(_SPEC, _nested_blocks, "nested"),
    "nesting through aliases": OversizedFile(_SPEC, _nested_aliases, "nested"),
    "billions of values": OversizedFile(_SPEC, _multiplying_aliases, "aliases expand"),
    "anchor in itself": OversizedFile(_SPEC, lambda: "agents: &a\n  b:\n    <<: *a\n", "holds itself"),
    "JSON nesting": OversizedFile(_CONFIG, lambda: "[" * 100_000, "nested"),
    "JSON values": OversizedFile(_CONFIG, lambda: "[" + "1," * 900_000 + "1]", "more than 200,000"),
    "TOML nesting": OversizedFile(_MANIFEST, lambda: "a = " + "[" * 50_000 + "]" * 50_000, "nested"),
    "TOML dotted nesting": OversizedFile(_MANIFEST, lambda: "a" + ".a" * 50_000 + " = 1\n", "nested"),
}
