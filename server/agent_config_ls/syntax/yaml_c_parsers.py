"""The C parsers for YAML, and which of them this installation uses."""

from __future__ import annotations

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, NamedTuple

import yaml


class FastParser(NamedTuple):
    """`start` takes a text, and returns an object whose `get_event` gives the next event or raises `error`."""

    start: Callable[[str], Any]
    error: type[Exception]


def ruamel_parser() -> FastParser | None:
    """The parser of ruamel.yaml.clib, which is libyaml 0.1.7, or None where that is not installed."""
    if find_spec("_ruamel_yaml") is None:
        return None
    from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
    from ruamel.yaml.error import YAMLError

    return FastParser(CParser, YAMLError)


def pyyaml_parser() -> FastParser:
    """PyYAML's C parser, which is libyaml 0.2, or its Python parser if it was built without libyaml."""
    if not yaml.__with_libyaml__:
        return FastParser(yaml.SafeLoader, yaml.YAMLError)
    from yaml._yaml import CParser

    return FastParser(CParser, yaml.YAMLError)


FAST_PARSER = ruamel_parser() or pyyaml_parser()
