"""What the uses of a method and those of a module-level name have in common."""

from __future__ import annotations

import re

from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span, SpanIdentity

from ..analysis import Unavailable
from ..rename_refusals import may_also_use


class Uses:
    """The `spans` of a name in the files that were read so far."""

    def __init__(self, definition: Span) -> None:
        self.definition = definition
        self.name = definition.text
        self.word = re.compile(rf"\b{re.escape(self.name)}\b")
        self.spans: dict[SpanIdentity, Span] = {}

    def read(self, document: PythonDocument) -> None:
        """Add the uses in one file."""
        raise NotImplementedError

    def clash(self, new_name: str) -> str | None:
        """Why the Python cannot take a new name, or None if it can."""
        raise NotImplementedError

    def may_be_meant_by(self, dotted_path: str) -> bool:
        """Whether a dotted path that leads nowhere for us may lead to this name once the code runs."""
        return False

    def _add(self, span: Span) -> None:
        self.spans[span.identity] = span

    def _uncertain(self, span: Span) -> Unavailable:
        return Unavailable(may_also_use(span, self.name))
