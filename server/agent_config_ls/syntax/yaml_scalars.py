"""The types of YAML scalars. PyYAML's own resolver decides, since the frameworks read with it."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

import yaml

STRING_TAG = "tag:yaml.org,2002:str"
_LOADER = yaml.SafeLoader("")
# Text that needs no quotes as a key, a value or an item, in a block or in brackets: `gpt-5.5`, `pkg.tools:search`.
_SAFE_IN_ANY_CONTEXT = re.compile(r"(?!\.\.\.)[\w./$][\w./#@+$-]*(?:[: ][\w./@+$-][\w./#@+$-]*)*")
# What JSON leaves as it is, and YAML takes for a line break or rejects.
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class Unconstructable(Exception):
    """PyYAML parses this value and then refuses to build it."""


@lru_cache(maxsize=8192)
def plain_value(text: str) -> Any:
    """The value of a scalar without quotes or a tag, such as False for `no`. May raise `Unconstructable`."""
    tag = _LOADER.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call, unused-ignore]
    if tag == STRING_TAG:
        return text
    return tagged_value(tag, text)


def tagged_value(tag: str, text: str) -> Any:
    """The value of a scalar under a tag. Raises `Unconstructable` if PyYAML cannot build it."""
    if text in ("=", "<<") and tag.endswith((":value", ":merge")):
        raise Unconstructable(f"A lone `{text}` is not a value in YAML 1.1. Put it in quotes.")
    if tag not in _LOADER.yaml_constructors:
        raise Unconstructable(unknown_tag(tag))
    try:
        return yaml.SafeLoader("").construct_document(yaml.ScalarNode(tag, text))
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError):
        kind = tag.rpartition(":")[2]
        raise Unconstructable(f"YAML reads this as a {kind}, and it is not a valid one. Put it in quotes.") from None


def unknown_tag(tag: str) -> str:
    """The message for a tag that `safe_load` does not know."""
    written = tag.replace("tag:yaml.org,2002:", "!!")
    return f"The tag `{written}` cannot be loaded here: only plain YAML is read."


def reads_as_itself(text: str) -> bool:
    """Whether `text` without quotes is typed as a string, unlike `no` or `1.0`."""
    try:
        return type(plain_value(text)) is str
    except Unconstructable:
        return False


def written_string(text: str) -> str:
    """`text` as one YAML scalar, in quotes unless it is safe without them."""
    if _SAFE_IN_ANY_CONTEXT.fullmatch(text) and reads_as_itself(text):
        return text
    return double_quoted(text)


def double_quoted(text: str) -> str:
    """`text` in double quotes, in a form that YAML, TOML and JSON all read back."""
    quoted = json.dumps(text, ensure_ascii=False)
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def written_scalar(value: Any) -> str:
    """A single value as YAML 1.1 reads it back, which takes JSON's `1e-05` for text."""
    if isinstance(value, str):
        return written_string(value)
    return yaml.safe_dump(value).partition("\n")[0]
