"""The list of rules, read from the `rules.toml` that all frameworks share and from that of each framework."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib import resources

_BAD_OR_GOOD = re.compile(r"«(?P<bad>.*?)\|(?P<good>.*?)»", re.S)
_FILE_HEADER = re.compile(r"^-- (\S.*?) --\n", re.M)


@dataclass(frozen=True)
class Rule:
    """A rule's documentation. `group` is the title of its `rules.toml`.

    `example` is a small workspace, each file under a line `-- path --`, with `«bad|good»` where the
    reported and the fixed version differ. `<byte E9>` in it stands for a byte that text cannot show.
    """

    name: str
    group: str
    severity: str
    summary: str
    explanation: str
    example: str

    @property
    def bad(self) -> dict[str, str]:
        """The text of each file, by path, in the example that breaks the rule."""
        return _split_files(_BAD_OR_GOOD.sub(r"\g<bad>", self.example))

    @property
    def good(self) -> dict[str, str]:
        """The text of each file, by path, in the fixed example."""
        return _split_files(_BAD_OR_GOOD.sub(r"\g<good>", self.example))


@cache
def load_rules(rule_packages: tuple[str, ...]) -> dict[str, Rule]:
    """The shared rules and those of these packages, by name."""
    # Most runs never need the rules' pages, and so need not pay for this import.
    import tomllib

    rules: dict[str, Rule] = {}
    for package in ("agent_config_ls.model", *rule_packages):
        text = resources.files(package).joinpath("rules.toml").read_text(encoding="utf-8")
        tables = tomllib.loads(text)
        group = tables.pop("title")
        repeated = rules.keys() & tables.keys()
        if repeated:
            raise ValueError(f"{package} repeats the rules {sorted(repeated)}")
        for name, fields in tables.items():
            rules[name] = Rule(name, group, **fields)
    return rules


def _split_files(example: str) -> dict[str, str]:
    parts = _FILE_HEADER.split(example)
    paths = parts[1::2]
    texts = parts[2::2]
    return dict(zip(paths, texts, strict=True))
