"""Text that looks as if orxhestra would expand it, and that it uses as written."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.tree import Node, descendants, string_scalars

# `${NAME}`, `${NAME:-default}` or `$API_KEY`.
_VARIABLE = re.compile(r"\$\{[A-Za-z_]\w*(?::?-[^}]*)?\}|(?<![\w$])\$[A-Z][A-Z0-9]*_[A-Z0-9_]+\b")


def unexpanded_variables(node: Node, advice: str = "") -> Iterator[Finding]:
    """A finding for the first environment variable in each string at or below a node."""
    values = [node] + [value for _, _, value in descendants(node)]
    for text in string_scalars(values):
        match = _VARIABLE.search(text.value)
        if match:
            # The default may be a secret, so the message leaves it out.
            variable = re.sub(r":?-.*", "}", match[0])
            message = sentences(f"{code(variable)} is not expanded here: it is used as written.", advice)
            span = text.span_of(match.start(), match.end())
            yield Finding("unexpanded-variable", WARNING, span, message, is_local=True)


def unexpanded_tilde(node: Node, prefix: str = "") -> Iterator[Finding]:
    """A finding for a path that starts with `~`, after a `prefix` such as `file:`."""
    if (node.string or "").startswith(f"{prefix}~"):
        message = "`~` is not expanded, so this names a directory called `~`. Write the full path."
        yield Finding("unexpanded-variable", WARNING, node.span, message, is_local=True)
