"""The guard: an edit passes only if its file still parses, and no value differs but those that it means to change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.changes import NewLayout
from agent_config_ls.model.findings import Edit, NewFile, apply_edits
from agent_config_ls.model.steps import Steps, finish, in_one_step
from agent_config_ls.model.wording import code, dotted_path
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Document, Language
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Node

from .aliases import SharedText, Uses
from .python_code import strings_outside_new_code
from .values import ExpectedValues

_LANGUAGE_BY_SUFFIX: dict[str, Language] = {
    ".yaml": "yaml",
    ".yml": "yaml",
    ".toml": "toml",
    ".json": "json",
    ".jsonc": "jsonc",
    ".py": "python",
}


class Guard:
    """Checks edits against a workspace as it is now. Each refusal is an `Unavailable` with the reason."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._shared_texts: dict[Path, SharedText] = {}
        self._uses: dict[Path, Uses] = {}

    @cached_property
    def expanded(self) -> Workspace:
        """The workspace with its YAML aliases expanded. An edit worked out there says which uses it is meant for."""
        return self.workspace.with_aliases_expanded()

    def checked(self, propose: Callable[[Workspace], Iterable[Edit]]) -> list[Edit]:
        """The edits that `propose` gives for a workspace, in a form that changes no other value."""
        edits = self.confined(propose)
        self.require_no_other_change(edits)
        return edits

    def confined(self, propose: Callable[[Workspace], Iterable[Edit]]) -> list[Edit]:
        """The first half of `checked`: the edits in a form that reaches no alias that they are not meant for."""

        def propose_in_one_step(workspace: Workspace) -> Steps[list[Edit]]:
            return in_one_step(lambda: list(propose(workspace)))

        return finish(self.confined_in_steps(propose_in_one_step))

    def confined_in_steps(self, propose: Callable[[Workspace], Steps[list[Edit]]]) -> Steps[list[Edit]]:
        """The same as `confined`, for edits that take long to work out."""
        edits = yield from propose(self.workspace)
        for edit in edits:
            if self._changes_shared_text(edit):
                expanded_edits = yield from propose(self.expanded)
                return self._confined_to_uses(expanded_edits)
            yield None
        return _distinct(edits)

    def require_no_other_change(self, edits: Iterable[Edit]) -> None:
        """The second half of `checked`: read each file with its edits, and compare its values."""
        for path, edits_in_file in by_file(edits).items():
            old = document_of(self.workspace, path)
            new = self._parse_edited(old, edits_in_file)
            _require_no_new_error(old, new)
            changes = [change for edit in edits_in_file for change in edit.changes]
            if changes and all(isinstance(change, NewLayout) for change in changes):
                continue
            old_values = old.root
            if old.language == "python":
                old_values, new.root = strings_outside_new_code(old, new, edits_in_file)
            _require_values(ExpectedValues(changes), old_values, new)

    def refusals(self, proposals: list[list[Edit]], all_at_once: bool = True) -> Iterator[tuple[int, str]]:
        """The index of each of many `confined` proposals that must be left out, with the reason.

        They are tried together first, since each try reads a file anew. If they are to be applied `all_at_once`, the
        rest pass together. Otherwise none is left out for getting in the way of another.
        """
        accepted: list[Edit] = []
        pending = [range(len(proposals))]
        while pending:
            indexes = pending.pop()
            edits = list(chain.from_iterable(proposals[index] for index in indexes))
            try:
                self.require_no_other_change(accepted + edits)
                if all_at_once:
                    accepted += edits
            except Unavailable as refusal:
                if len(indexes) == 1:
                    yield indexes[0], str(refusal)
                else:
                    middle = len(indexes) // 2
                    pending += [indexes[middle:], indexes[:middle]]

    def require_new(self, file: NewFile, values: Node | None = None) -> None:
        """Refuse a new file that would replace one, that does not parse, or that does not hold the given values."""
        if self.workspace.files.exists(file.path):
            raise Unavailable(f"{code(file.path.name)} exists already.")
        new = parse_document(Source(file.path, str(file.text)), _language_of(file.path))
        _require_no_new_error(Document(new.source, new.language), new)
        if values is not None:
            _require_values(ExpectedValues(changes=()), values, new)

    def _confined_to_uses(self, expanded_edits: Iterable[Edit]) -> list[Edit]:
        confined = []
        for path, edits_in_file in by_file(expanded_edits).items():
            confined += self._uses_in(path).confined(edits_in_file)
        if not confined:
            raise Unavailable("This would change a value that aliases share. Write it out in place of them first.")
        return _distinct(confined)

    def _changes_shared_text(self, edit: Edit) -> bool:
        path = edit.span.path
        if path not in self._shared_texts:
            self._shared_texts[path] = SharedText(document_of(self.workspace, path))
        # A slip in shared text is a slip for every use of it.
        value_changes = [change for change in edit.changes if not isinstance(change, NewLayout)]
        return any(self._shared_texts[path].anchor_around(change.span) for change in value_changes)

    def _uses_in(self, path: Path) -> Uses:
        if path not in self._uses:
            document = document_of(self.expanded, path)
            if document.has_errors:
                raise Unavailable(f"{code(path.name)} does not parse, so an alias of this value could be missed.")
            analysis = self.expanded.analysis(path)
            self._uses[path] = Uses(document, analysis.schema if analysis else None)
        return self._uses[path]

    def _parse_edited(self, old: Document, edits: list[Edit]) -> Document:
        path = old.source.path
        spans = sorted((edit.span.start, edit.span.end) for edit in edits)
        if any(end > next_start for (_, end), (next_start, _) in pairwise(spans)):
            raise Unavailable(f"This would change the same text of {code(path.name)} in two ways.")
        source = Source(path, apply_edits(old.source.text, edits))
        analysis = self.workspace.analysis(path)
        if analysis is None:
            return parse_document(source, old.language)
        return analysis.parse_edited(source)


def by_file(edits: Iterable[Edit]) -> dict[Path, list[Edit]]:
    """Edits by the file that they are in."""
    edits_by_file = defaultdict(list)
    for edit in edits:
        edits_by_file[edit.span.path].append(edit)
    return edits_by_file


def document_of(workspace: Workspace, path: Path) -> Document:
    """A file as its framework reads it, or as its suffix suggests if it is no config."""
    analysis = workspace.analysis(path)
    if analysis is None:
        return workspace.files.document(path, _language_of(path))
    return analysis.document


def _distinct(edits: list[Edit]) -> list[Edit]:
    """Each edit once. One of a shared value is proposed for each use."""
    by_effect = {(edit.span.path, edit.span.start, edit.span.end, edit.text): edit for edit in edits}
    return list(by_effect.values())


def _language_of(path: Path) -> Language:
    return _LANGUAGE_BY_SUFFIX.get(path.suffix, "text")


def _require_no_new_error(old: Document, new: Document) -> None:
    """Refuse an edit that breaks a file. One that is broken elsewhere already may stay so."""
    was_broken = old.has_errors or bool(old.unparsed_spans)
    if new.is_unread or (new.has_errors and not was_broken):
        raise Unavailable(f"{code(new.source.path.name)} would no longer parse. Make this change by hand.")


def _require_values(expected: ExpectedValues, old_root: Node, new: Document) -> None:
    path = expected.first_difference(expected.root(old_root), new.root)
    if path is None:
        return
    name = code(new.source.path.name)
    subject = name
    if path and new.language != "python":
        subject = f"{code(dotted_path(path))} in {name}"
    raise Unavailable(f"This would change {subject} in a way that you did not ask for. Make this change by hand.")
