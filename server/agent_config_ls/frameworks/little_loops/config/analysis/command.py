"""The analysis of a project's command, in `.claude/commands/ll`: its `{{config.a.b}}` placeholders."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import HINT, WARNING, Edit, Finding, Fix
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.syntax.tree import ParseError, Scalar

from ..locate import COMMANDS_FOLDER, config_in_use
from ..resolve.settings import ProjectSettings
from ..scopes.settings import SectionScope
from .layer import ProjectAnalysis

# The second form is one that is still being typed.
_PLACEHOLDER = re.compile(r"\{\{config\.(?:(?P<closed>[^{}\r\n]+)\}\}|(?P<open>[\w.-]*))")
_SPACED = re.compile(r"\{\{[ \t]+(config\.[\w.-]+)[ \t]*\}\}")
# Prose about placeholders, such as `{{config.*}}` or `{{config.<key>}}`.
_STAND_IN = re.compile(r"[*<$…]|\.\.$")


class CommandAnalysis(ProjectAnalysis):
    title = "little-loops command"

    def __init__(self, files: Files, path: Path) -> None:
        root = path.parents[len(COMMANDS_FOLDER)]
        super().__init__(ProjectSettings(files, root, config_in_use(files, root)), files.document(path, "text"))
        self._scopes: dict[tuple[str, ...], SectionScope] = {}

    @cached_property
    def references(self) -> list[Reference]:
        found = () if self.document.is_unread else _PLACEHOLDER.finditer(self.source.text)
        return [reference for placeholder in found for reference in self._segments(placeholder)]

    def findings(self) -> Iterator[Finding]:
        yield from unresolved_findings(self.references)
        for spaced in _SPACED.finditer(self.source.text):
            span = self.source.span(*spaced.span())
            fix = Fix("Remove the spaces", (Edit(span, f"{{{{{spaced[1]}}}}}"),))
            message = "With a space after `{{` this is no placeholder, and is left as it is written. Remove the spaces."
            yield Finding("spaced-placeholder", HINT, span, message, (fix,))

    def finding_for_parse_error(self, problem: ParseError) -> Finding:
        """No code of little-loops opens a project's own commands."""
        return Finding(problem.rule, WARNING, problem.span, problem.message)

    def _segments(self, placeholder: re.Match[str]) -> Iterator[Reference]:
        """One reference for each part of the path, up to the first that names nothing."""
        group = "closed" if placeholder["closed"] else "open"
        scalar = Scalar(self.source, *placeholder.span(group), placeholder[group])
        is_unchecked = group == "open" or _STAND_IN.search(scalar.value) is not None
        path: tuple[str, ...] = ()
        for segment in re.finditer(r"(?<![^.])[^.]*", scalar.value):
            scope = self._scopes.setdefault(path, SectionScope(self.settings, path))
            yield Reference(scalar, scope, segment.span(), is_unchecked)
            if segment[0] not in scope.names:
                return
            path = (*path, segment[0])
