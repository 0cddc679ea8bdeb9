"""Renaming a symbol everywhere, or refusing with the reason."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.changes import Change, NewText, NewValue
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Edit, Finding, apply_edits
from agent_config_ls.model.patience import patiently
from agent_config_ls.model.python_uses.search import python_uses
from agent_config_ls.model.python_uses.uses import Uses
from agent_config_ls.model.rename_refusals import does_not_parse, may_also_use
from agent_config_ls.model.steps import Progress, Steps
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.python import is_identifier
from agent_config_ls.syntax.source import NO_SOURCE, Span
from agent_config_ls.syntax.tree import Mapping
from agent_config_ls.syntax.yaml_scalars import reads_as_itself

from .diagnostics import shown_findings
from .file_moves import edits_for_moves
from .guard.guard import Guard, by_file, document_of
from .references import Occurrences, name_at, occurrences_at

_WORD = re.compile(r"\w[\w-]*")
# Text that YAML can parse without quotes, in a block or in brackets.
_PLAIN_IN_YAML = re.compile(r"""[^\s\-?:,\[\]{}#&*!|>'"%@`](?:[^:#,?\[\]{}]|:(?=\w)|(?<! )#)*(?<! )""")


class Renaming(NamedTuple):
    """The `edits` of a rename, and the `moves` of files from old to new paths that come after them."""

    edits: list[Edit]
    moves: dict[Path, Path]


class _Renamed(NamedTuple):
    """All that a rename changes: a name's `occurrences` in the configs, and its `uses` in Python."""

    occurrences: Occurrences
    uses: list[Uses]

    @property
    def spans(self) -> list[Span]:
        """Where the name is written."""
        return self.occurrences.spans() + [span for uses in self.uses for span in uses.spans.values()]


def prepare_rename(workspace: Workspace, path: Path, offset: int) -> Steps[Span | None]:
    """The span of the name at an offset, or None if there is none. Raises `Unavailable` if it cannot be renamed."""
    renamed = yield from _renamed_at(workspace, path, offset)
    if renamed is None:
        return None
    return renamed.occurrences.origin.span


def rename(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[Renaming]:
    """What renames the name at an offset. Raises `Unavailable` if that would break something."""
    name = yield from workspace.ask(path, partial(name_at, offset=offset, is_for_rename=True))
    if name is not None:
        new_name = _without_prefix(new_name, name.prefix)

    if name is not None and name.symbol.path_for_name is not None:
        renaming = yield from _file_renaming(workspace, path, offset, new_name)
    else:
        guard = Guard(workspace)
        confined_edits = yield from guard.confined_in_steps(partial(_renaming_edits, path, offset, new_name))
        for edits_in_file in by_file(confined_edits).values():
            guard.require_no_other_change(edits_in_file)
            yield None
        renaming = Renaming(confined_edits, {})
    yield from _require_no_new_finding(workspace, renaming)
    return renaming


def _renaming_edits(path: Path, offset: int, new_name: str, workspace: Workspace) -> Steps[list[Edit]]:
    renamed = yield from _renamed_to(workspace, path, offset, new_name)
    if renamed is None:
        return []
    references = renamed.occurrences.references
    special_edits = {each.span.identity: each.scope.edit_for_rename(each, new_name) for each in references}
    spans = yield from _with_duplicate_keys(workspace, renamed.spans)
    edits = []
    for span in spans:
        edits.append(special_edits.get(span.identity) or _plain_edit(workspace, span, new_name))
        yield None
    yield from _require_no_clash(workspace, renamed, new_name)
    return edits


def _file_renaming(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[Renaming]:
    """The renaming of something that is named by its file: the file moves, and all that names it follows."""
    renamed = yield from _renamed_to(workspace, path, offset, new_name)
    if renamed is None:
        return Renaming([], {})
    yield from _require_no_clash(workspace, renamed, new_name)
    symbol = renamed.occurrences.origin.symbol
    assert symbol.path_for_name is not None
    moves = {symbol.span.path: symbol.path_for_name(new_name)}
    edits, refusals = yield from edits_for_moves(workspace, moves)
    if refusals:
        raise Unavailable(refusals[0])
    return Renaming(edits, moves)


def _renamed_to(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[_Renamed | None]:
    """The same as `_renamed_at`, but None means that the name stays as it is."""
    renamed = yield from _renamed_at(workspace, path, offset)
    if renamed is None:
        raise Unavailable("There is no name here that can be renamed.")
    if new_name == renamed.occurrences.origin.text:
        return None
    _require_printable(new_name)
    return renamed


def _without_prefix(typed_name: str, prefix: str) -> str:
    """The new name alone, if the user typed all of a path such as `roles/author` to rename only its last part."""
    if not prefix.endswith(("/", ".", ":")):
        return typed_name
    return typed_name.removeprefix(prefix)


def _plain_edit(workspace: Workspace, span: Span, new_name: str) -> Edit:
    _require_writable(workspace, span, new_name)
    return Edit(span, new_name, _changes(workspace, span, new_name))


def _changes(workspace: Workspace, span: Span, new_name: str) -> tuple[Change, ...]:
    """What a new name at a span means for the key or value that holds it."""
    located = _scalar_at(workspace, span)
    if located is None:
        return (NewValue(span, new_name),)
    scalar_span = span._replace(start=located.scalar.start, end=located.scalar.end)
    if located.scalar.string is None:
        return (NewValue(scalar_span, new_name),)
    part = located.scalar.part_at(span)
    if part is None:
        return ()
    return (NewText(scalar_span, part, new_name),)


def _renamed_at(workspace: Workspace, path: Path, offset: int) -> Steps[_Renamed | None]:
    """What a rename at an offset changes, or None. Raises `Unavailable` unless we can see and edit it all."""
    occurrences = yield from occurrences_at(workspace, path, offset, is_for_rename=True)
    if occurrences is None:
        return None
    name = occurrences.origin.text
    symbols = [occurrences.origin.symbol]
    # A file may go by other names too, as a module does. Those follow its move.
    if occurrences.origin.symbol.path_for_name is None:
        symbols += [definition.symbol for definition in occurrences.definitions]
    for symbol in symbols:
        if symbol.rename_refusal:
            raise Unavailable(symbol.rename_refusal)

    files = workspace.files
    folders = [files.project_root(path), *files.roots]
    written = [symbol.span for symbol in symbols if not symbol.is_file]
    if written:
        written += occurrences.spans()
    yield from _require_editable(files, folders, written, name)
    for symbol in symbols:
        if symbol.is_file and not _is_in_project(symbol.span.path, folders):
            raise Unavailable(f"{code(symbol.span.path.name)} is outside this project, so it cannot be renamed.")
    for broken in occurrences.broken_files:
        if name in broken.text:
            raise Unavailable(does_not_parse(broken.path, name))

    renamed = _Renamed(occurrences, [])
    definitions = {symbol.span.identity: symbol.span for symbol in symbols if symbol.is_python_name}
    for definition in definitions.values():
        uses = yield from python_uses(files, definition, folders)
        yield from _require_editable(files, folders, list(uses.spans.values()), name)
        for reference in occurrences.unresolved:
            if uses.may_be_meant_by(reference.scalar.string or ""):
                raise Unavailable(may_also_use(reference.span, name))
        renamed.uses.append(uses)
    return renamed


def _require_editable(files: Files, folders: list[Path], spans: list[Span], name: str) -> Steps[None]:
    """Raise `Unavailable` unless each span is in the project, and holds the name as it is."""
    for span in spans:
        if span.source is NO_SOURCE or not _is_in_project(span.path, folders) or not files.is_file(span.path):
            raise Unavailable(f"{code(name)} is built in, or is also used outside this project.")
        if span.text != name:
            raise Unavailable(f"{_location(span)} spells {code(name)} with escapes or in parts. Change it by hand.")
        yield None


def _is_in_project(path: Path, folders: list[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders) and "site-packages" not in path.parts


def _with_duplicate_keys(workspace: Workspace, spans: list[Span]) -> Steps[list[Span]]:
    """The spans, and any duplicates of those that are keys, which would come back to life under the old name."""
    by_identity = {}
    for span in spans:
        for duplicate in _key_and_duplicates(workspace, span):
            by_identity[duplicate.identity] = duplicate
        yield None
    return list(by_identity.values())


def _key_and_duplicates(workspace: Workspace, span: Span) -> list[Span]:
    """Every key of the same text in the mapping of the key at a span, or the span alone if it is no key."""
    located = _scalar_at(workspace, span)
    if located is None or not located.is_key or not isinstance(located.parent, Mapping):
        return [span]
    if located.scalar.inner_span.text != span.text:
        return [span]
    if len(located.parent.written) == len(located.parent.entries) and not located.parent.has_merge:
        return [span]
    keys = [entry.key.inner_span for entry in located.parent.written]
    return [key._replace(source=span.source) for key in keys if key.text == span.text]


def _require_printable(name: str) -> None:
    if not name.strip() or not name.isprintable() or any(character in name for character in "\"'\\"):
        raise Unavailable("A name cannot be empty, or contain quotes, backslashes or control characters.")


def _require_writable(workspace: Workspace, span: Span, name: str) -> None:
    """Raise `Unavailable` unless a name is valid at a span as that is written, since quotes stay as they are."""
    located = _scalar_at(workspace, span)
    if located is None:
        is_python_name = span.path.suffix == ".py"
        if is_python_name and not is_identifier(name):
            raise Unavailable(f"{code(name)} is not a valid Python name, and {_location(span)} needs one.")
        return
    is_inside_text = located.scalar.inner_span.text != span.text
    if is_inside_text and not _WORD.fullmatch(name):
        raise Unavailable(
            f"{_location(span)} has the name inside a longer string, which allows only letters, digits, `_` and `-`."
        )
    if not is_inside_text and not located.scalar.quote and _needs_quotes(name):
        raise Unavailable(
            f"YAML would not read {code(name)} as a string without quotes, and {_location(span)} has none."
        )


def _needs_quotes(name: str) -> bool:
    return not (_PLAIN_IN_YAML.fullmatch(name) and reads_as_itself(name))


def _require_no_clash(workspace: Workspace, renamed: _Renamed, name: str) -> Steps[None]:
    """Raise `Unavailable` if a name is taken, or if a scope or a symbol refuses it."""
    occurrences = renamed.occurrences
    kinds_by_file = [(analysis, symbol.kind) for analysis, symbol in occurrences.definitions]
    for analysis, kind in dict.fromkeys(kinds_by_file):
        if any(other.kind == kind and other.name == name for other in analysis.symbols):
            raise Unavailable(f"{code(analysis.path.name)} already has the {kind} {code(name)}.")

    scopes = dict.fromkeys(reference.scope for reference in occurrences.references)
    checks: list[Callable[[str], str | None]] = [scope.new_name_refusal for scope in scopes]
    checks += [uses.clash for uses in renamed.uses]
    for _, symbol in occurrences.definitions:
        if symbol.new_name_refusal is not None:
            checks.append(symbol.new_name_refusal)
    for check in checks:
        refusal = yield from patiently(workspace.store, check, name)
        if refusal:
            raise Unavailable(refusal)
        yield None


def _require_no_new_finding(workspace: Workspace, renaming: Renaming) -> Steps[None]:
    """Raise `Unavailable` if edits add an error or a warning, and remove none.

    Names of different kinds can clash, as an agent that serves as a tool does with the other tools.
    """
    edits_by_file = by_file(renaming.edits)
    # Other requests are answered meanwhile, and must not see the edits.
    trial = workspace.copy()
    for old_path, new_path in renaming.moves.items():
        trial.edit(new_path, workspace.files.text(old_path))
    for path, edits in edits_by_file.items():
        trial.edit(path, apply_edits(edits[0].span.source.text, edits))
        yield None
    before = yield from _errors_and_warnings(workspace, list(edits_by_file))
    after = yield from _errors_and_warnings(trial, list(edits_by_file))

    rules_before = Counter(finding.rule for finding in before)
    rules_after = Counter(finding.rule for finding in after)
    # A name that fixes one mistake may bring to light another that was there all along.
    if rules_before - rules_after:
        return
    added_rules = rules_after - rules_before
    for finding in after:
        if finding.rule in added_rules:
            raise Unavailable(f"That name would cause a new problem. {finding.message}")


def _errors_and_warnings(workspace: Workspace, paths: list[Path]) -> Steps[list[Finding]]:
    findings = []
    for done, path in enumerate(paths):
        findings_in_file = yield from workspace.ask(path, partial(shown_findings, workspace))
        findings += findings_in_file or []
        yield Progress(done, len(paths))
    return [finding for finding in findings if finding.severity <= WARNING]


def _scalar_at(workspace: Workspace, span: Span) -> LocatedScalar | None:
    """The key or value in which a span starts, or None, as for the name of a Python method."""
    return document_of(workspace, span.path).scalar_at(span.start)


def _location(span: Span) -> str:
    return code(f"{span.path.name}:{span.line}")
