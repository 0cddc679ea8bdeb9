"""What a hover says, as blocks. Users' text travels apart from ours, so that it is never read as markup."""

from __future__ import annotations

from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node


class Title(NamedTuple):
    """The first line of a hover: what kind of thing this is, and its name."""

    kind: str
    name: str


class Note(NamedTuple):
    """Our own words. A user's name or value in them must have gone through `wording.code`."""

    text: str


class Quote(NamedTuple):
    """Someone else's text, shown as it is."""

    text: str
    language: str = "text"


class Values(NamedTuple):
    """A tree as YAML, each value with its origin."""

    node: Node


class Links(NamedTuple):
    """A labelled row of values, each with a link to where it is written."""

    label: str
    links: list[tuple[str, Span]]
    separator: str = ", "


Block = Title | Note | Quote | Values | Links
Description = list[Block]
