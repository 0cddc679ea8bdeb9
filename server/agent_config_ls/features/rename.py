"""Renaming a symbol, and following files that move."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import WARNING, Edit, Finding, apply_edits
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Span
from agent_config_ls.syntax.tree import Mapping
from agent_config_ls.syntax.yaml_scalars import reads_as_itself

from .diagnostics import diagnose
from .references import Usages, usages

_WORD = re.compile(r"\w[\w-]*")
_PLAIN_IN_YAML = re.compile(r"""[^\s\-?:,\[\]{}#&*!|>'"%@`](?:[^:#,?\[\]{}]|:(?=\w)|(?<! )#)*(?<! )""")


def prepare_rename(workspace: Workspace, analysis: Analysis, offset: int) -> Span | None:
    found = _renamable(workspace, analysis, offset)
    return found.origin if found else None


def rename(workspace: Workspace, analysis: Analysis, offset: int, name: str) -> list[Edit]:
    found = _renamable(workspace, analysis, offset)
    if found is None:
        raise Unavailable("There is no name here that can be renamed.")
    if name == found.name:
        return []
    repeats = (twin for span in found.places() for twin in _with_repeats(workspace, span))
    places = list({span.identity: span for span in repeats}.values())
    if objection := _unwritable(workspace, found, places, name) or _clash(found, name):
        raise Unavailable(objection)
    # Trying the edits out rewrites the sources of open files, so the edits get copies.
    sources = {source.path: source.copy() for source in {span.source for span in places}}
    edits = [Edit(span._replace(source=sources[span.path]), name) for span in places]
    if harm := _harm_done(workspace, edits):
        raise Unavailable(f"That name would bring a new finding. {harm}")
    return edits


def follow_moves(workspace: Workspace, moves: dict[Path, Path]) -> list[Edit]:
    """Edits, to the files where they still are, that keep references true once files or folders have moved."""

    def moved(path: Path) -> Path:
        return next((new / path.relative_to(old) for old, new in moves.items() if path.is_relative_to(old)), path)

    edits: dict[object, Edit] = {}
    for_heirs: dict[object, Edit] = {}
    for analysis in workspace.analyses(next(iter(moves), None)):
        for_heirs |= {edit.span.identity: edit for edit in analysis.edits_after_move(moved)}
        for reference in analysis.references:
            if reference.scalar.source.path == analysis.path:
                name = reference.scope.name_after_move(reference, moved)
                if name is not None and name != reference.name:
                    edits[reference.span.identity] = set_text(reference.scalar, name, reference.part)
    return list((edits | for_heirs).values())


def _renamable(workspace: Workspace, analysis: Analysis, offset: int) -> Usages | None:
    others = list(workspace.analyses(analysis.path))
    found = usages(analysis, offset, others, prefers_secondary=True)
    if found is None:
        return None
    for _, symbol in found.symbols:
        if symbol.rename_refusal:
            raise Unavailable(symbol.rename_refusal)
    root = analysis.files.project_root(analysis.path)
    for span in (*found.places(), *(symbol.span for _, symbol in found.symbols)):
        is_ours = (
            any(map(span.path.is_relative_to, (root, *workspace.store.roots)))
            and "site-packages" not in span.path.parts
        )
        if span.source is NO_SOURCE or not is_ours or not analysis.files.is_file(span.path):
            raise Unavailable(f"{code(found.name)} is built in, or is also used outside this project.")
        if span.text != found.name:
            raise Unavailable(f"{_place(span)} spells {code(found.name)} with escapes or in parts. Change it by hand.")
    for other in (analysis, *others):
        if other.document.has_errors and found.name in other.source.text:
            raise Unavailable(f"{code(other.path.name)} does not parse, so a use there could be missed. Mend it first.")
    return found


def _with_repeats(workspace: Workspace, span: Span) -> list[Span]:
    """A repeated key hides its earlier selves, which would come back to life under the old name."""
    other = workspace.analysis(span.path)
    spot = other and other.document.scalar_at(span.start)
    if not (spot and spot.is_key and isinstance(spot.parent, Mapping) and spot.scalar.inner_span.text == span.text):
        return [span]
    return [entry.key.inner_span for entry in spot.parent.written if entry.key.inner_span.text == span.text]


def _unwritable(workspace: Workspace, found: Usages, places: list[Span], name: str) -> str | None:
    """Quotes are kept as they are, so the name must be valid in each place as that is written."""
    if not name.strip() or not name.isprintable() or any(character in name for character in "\"'\\"):
        return "A name cannot be empty, or hold quotes, backslashes or control characters."
    for span in places:
        other = workspace.analysis(span.path)
        spot = other and other.document.scalar_at(span.start)
        if spot and spot.scalar.inner_span.text != span.text:
            if not _WORD.fullmatch(name):
                return f"{_place(span)} has the name inside other text, which allows only letters, digits, `_` and `-`."
        elif spot and not spot.scalar.quote and not (_PLAIN_IN_YAML.fullmatch(name) and reads_as_itself(name)):
            return f"YAML would not read {code(name)} as text without quotes, and {_place(span)} has none."
    return None


def _clash(found: Usages, name: str) -> str | None:
    kinds = {(id(analysis), symbol.kind): analysis for analysis, symbol in found.symbols}
    for (_, kind), analysis in kinds.items():
        if any(other.kind == kind and other.name == name for other in analysis.symbols):
            return f"{code(analysis.path.name)} already has the {kind} {code(name)}."
    scopes = dict.fromkeys(reference.scope for reference in found.references)
    objections = [
        *(scope.new_name_refusal for scope in scopes),
        *(symbol.new_name_refusal for _, symbol in found.symbols),
    ]
    return next(filter(None, (objection(name) for objection in objections if objection)), None)


def _harm_done(workspace: Workspace, edits: list[Edit]) -> str | None:
    """Names of different kinds can meet, as an agent that serves as a tool meets the other tools."""

    def findings() -> list[Finding]:
        return [one for path in sources for one in diagnose(workspace, path) or () if one.severity <= WARNING]

    sources = {edit.span.path: edit.span.source for edit in edits}
    before = Counter(finding.rule for finding in findings())
    with ExitStack() as stack:
        for path, source in sources.items():
            text = apply_edits(source.text, [edit for edit in edits if edit.span.path == path])
            stack.enter_context(workspace.temporary_text(path, text))
        after = findings()
    # A name that mends one mistake may bring to light another that was there all along.
    added = Counter(finding.rule for finding in after) - before
    is_worse = added.total() == len(after) - before.total()
    return next((finding.message for finding in after if finding.rule in added and is_worse), None)


def _place(span: Span) -> str:
    return code(f"{span.path.name}:{span.line}")
