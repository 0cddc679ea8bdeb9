"""Text that looks as if orxhestra would expand it, and that it uses as written."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node, descendants, string_scalars

_VARIABLE = re.compile(r"\$\{[A-Za-z_]\w*(?::?-[^}]*)?\}|(?<![\w$])\$[A-Z][A-Z0-9]*_[A-Z0-9_]+\b")


def unexpanded(node: Node, advice: str = "") -> Iterator[Finding]:
    for text in string_scalars([node, *(value for _, _, value in descendants(node))]):
        if found := _VARIABLE.search(text.value):
            variable = re.sub(r":?-.*", "}", found[0])
            message = f"{code(variable)} is not expanded here: it is used as written. {advice}".strip()
            yield Finding("unexpanded-variable", WARNING, text.span_of(*found.span()), message, is_local=True)


def unexpanded_home(node: Node, lead: str = "") -> Iterator[Finding]:
    if (node.string or "").startswith(f"{lead}~"):
        message = "`~` is not expanded: this is a folder called `~` in the working folder."
        yield Finding("unexpanded-variable", WARNING, node.span, message, is_local=True)
