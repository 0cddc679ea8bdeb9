"""The catalogue of rules: one `rules.toml` for those that all frameworks share, and one for each framework."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_CHOICE = re.compile(r"«(.*?)\|(.*?)»", re.S)
_FILE_LINE = re.compile(r"^-- (\S.*?) --\n", re.M)


@dataclass(frozen=True)
class Rule:
    """`example` is a small workspace, each file under a line `-- path --`, with `«bad|good»` where they differ.

    `<byte E9>` stands for a byte that text cannot show.
    """

    name: str
    group: str
    severity: str
    summary: str
    explanation: str
    example: str

    @property
    def bad(self) -> dict[str, str]:
        return _files(_CHOICE.sub(r"\1", self.example))

    @property
    def good(self) -> dict[str, str]:
        return _files(_CHOICE.sub(r"\2", self.example))


@cache
def rules_of(packages: tuple[str, ...]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for package in ("agent_config_ls.model", *packages):
        catalogue = tomllib.loads(files(package).joinpath("rules.toml").read_text(encoding="utf-8"))
        group = catalogue.pop("title")
        if repeated := rules.keys() & catalogue.keys():
            raise ValueError(f"{package} repeats the rules {sorted(repeated)}")
        rules |= {name: Rule(name, group, **fields) for name, fields in catalogue.items()}
    return rules


def _files(text: str) -> dict[str, str]:
    _, *parts = _FILE_LINE.split(text)
    return dict(zip(parts[::2], parts[1::2], strict=True))
