"""Gathering one file's findings: what its loop runs into, and the mistakes in lines that its loop does not use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.syntax.source import Span, SpanIdentity
from agent_config_ls.syntax.tree import Mapping

from ..catalog.constants import BLOCK_SECTIONS
from ..catalog.schema import loop_schema
from ..locate.lookup import FileLookup
from ..locate.project import Project, project_of_loop
from ..resolve.dependents import dependents_of
from ..resolve.loop import Loop
from ..resolve.state import State, state_as_written
from .lints.unquoted_values import unquoted_value_findings
from .missing_settings import missing_required_key_findings
from .newer_release import is_explained_by_newer_release
from .schema_violations import schema_findings
from .texts import written_text_findings
from .validation import FindingIdentity, Validation, finding_identity

# Keys that data is unlikely to have, unlike `name` or `description`.
_LOOP_KEYS = ("initial", "from", "flow", "import", "max_steps", "max_iterations", "on_handoff", *BLOCK_SECTIONS)
_PARSER_RULES = ("syntax-error", "unreadable-file", "limit-exceeded")


def file_findings(validation: Validation) -> Iterator[Finding]:
    """The findings for the file of a validated loop, without those that the project's own release disproves."""
    lookup = validation.loop.lookup
    for finding in _findings_for_our_release(validation):
        if not is_explained_by_newer_release(lookup.files, lookup.project.root, finding):
            yield finding


def local_span_for(validation: Validation, finding: Finding) -> Span | None:
    """Where the validated loop's file shows a finding that lies in another file, or None if it does not show it.

    A file of the project reports its own mistakes, and what merely warns in a built-in is not the user's.
    """
    loop = validation.loop
    if finding.severity > WARNING:
        return None
    if finding.severity == WARNING and loop.lookup.built_ins.contains(finding.span.path):
        return None
    if _is_reported_by_own_file(loop.lookup.files, finding):
        return None
    for span in _spans_that_lead_to(validation, finding):
        if span.path == loop.path:
            return span
    return None


def _findings_for_our_release(validation: Validation) -> Iterator[Finding]:
    """The findings for a file in the release that we know. Other YAML, such as data for a loop, gets none."""
    loop = validation.loop
    if not any(loop.document.root.entry(key) for key in _LOOP_KEYS):
        return
    in_effect = [*validation.findings, *missing_required_key_findings(loop)]
    if _is_library_with_broken_parent(loop):
        reason = "That holds only if this file is run: `import` never reads a fragment library's `from`."
        in_effect = [finding.downgraded(WARNING, reason) for finding in in_effect]
    as_written = {_rule_and_span(finding): finding for finding in _findings_as_written(loop)}
    for finding in in_effect:
        written = as_written.get(_rule_and_span(finding))
        if written is not None and written.severity == finding.severity:
            # Only a finding on the lines as written can edit the mapping around them.
            yield replace(finding, fixes=written.fixes)
        else:
            yield finding
    reported = {_rule_and_span(finding) for finding in in_effect}
    for rule_and_span, finding in as_written.items():
        if rule_and_span not in reported:
            yield _downgraded_if_unused(loop, finding)
    for finding in _unquoted_values_as_written(loop):
        # Only a loop that uses these lines says whether they are a shell action, and whether to mind them.
        if _rule_and_span(finding) not in reported and _is_met_by_dependent(loop, finding):
            yield finding


def _is_library_with_broken_parent(loop: Loop) -> bool:
    """Whether a file that other loops use has only `fragments` and a `from` that fails, so that it is no loop."""
    if loop.knows_structure or {entry.name for entry in loop.document.root.pairs()} != {"fragments", "from"}:
        return False
    return any(dependents_of(loop.lookup.files, loop.lookup.project, loop.path))


def _findings_as_written(loop: Loop) -> Iterator[Finding]:
    """The mistakes that the file's own lines show, with nothing merged in."""
    yield from schema_findings(loop.document.root, loop_schema(), loop.lint_switches)
    for block in _blocks_as_written(loop):
        yield from written_text_findings(block, loop.lint_switches)


def _unquoted_values_as_written(loop: Loop) -> Iterator[Finding]:
    for block in _blocks_as_written(loop):
        yield from unquoted_value_findings(loop, block)


def _blocks_as_written(loop: Loop) -> Iterator[State]:
    """The file's fragments, and its states too unless validation has checked their texts."""
    sections: tuple[str, ...] = BLOCK_SECTIONS
    if loop.knows_states:
        sections = ("fragments",)
    for section in sections:
        for entry in loop.document.root.get(section).pairs():
            if isinstance(entry.value, Mapping):
                yield state_as_written(entry)


def _downgraded_if_unused(loop: Loop, finding: Finding) -> Finding:
    """A mistake that the file's own loop does not run into, as a warning unless some loop does or might."""
    if finding.severity > ERROR:
        return finding
    is_fully_known = loop.knows_structure and (bool(loop.missing_keys) or loop.is_complete)
    if not is_fully_known and not _is_in_own_fragments(loop, finding.span):
        return finding
    if _is_met_by_dependent(loop, finding):
        return finding
    return finding.downgraded(WARNING, "That happens only once a loop uses this value.")


def _is_met_by_dependent(loop: Loop, finding: Finding) -> bool:
    """Whether a loop that inherits from a file, or imports it, runs into a mistake in that file's lines."""
    return loop.lookup.files.search(_some_dependent_meets, loop.lookup.project, loop.path, finding_identity(finding))


def _some_dependent_meets(files: Files, project: Project, path: Path, mistake: FindingIdentity) -> Steps[bool]:
    dependents = dependents_of(files, project, path)
    return any_in_steps(mistake in files.memo(_identities_in_validation, project, each) for each in dependents)


def _is_in_own_fragments(loop: Loop, span: Span) -> bool:
    fragments = loop.document.root.get("fragments")
    return any(entry.key.start <= span.start <= entry.end for entry in fragments.pairs())


def _is_reported_by_own_file(files: Files, finding: Finding) -> bool:
    """Whether the file that a finding lies in is a project's loop file, and has that finding itself."""
    path = finding.span.path
    if not files.is_file(path) or path.suffix != ".yaml":
        return False
    project = project_of_loop(files, path)
    if project is None:
        return False
    if finding.rule in _PARSER_RULES:
        return True
    return finding_identity(finding) in files.memo(_identities_reported_by_file, project, path)


def _spans_that_lead_to(validation: Validation, finding: Finding) -> Iterator[Span]:
    """The lines through which a finding in another file may reach the loop, best first: state, import and `from`."""
    loop = validation.loop
    state_span = validation.local_spans.get(finding_identity(finding))
    if state_span is not None:
        yield state_span
    for name, library in loop.libraries.items():
        if library is not None and library.source.path == finding.span.path:
            yield name.span
    yield loop.document.root.get("from").span


def _rule_and_span(finding: Finding) -> tuple[str, SpanIdentity]:
    """A key that is equal for one mistake, whether it is seen in the merged loop or in the lines as written."""
    return finding.rule, finding.span.identity


def _identities_in_validation(files: Files, project: Project, path: Path) -> set[FindingIdentity]:
    """The mistakes, in any file, that the loop at a path runs into."""
    validation = Validation(Loop(FileLookup(files, project), path))
    return {finding_identity(finding) for finding in validation.findings}


def _identities_reported_by_file(files: Files, project: Project, path: Path) -> set[FindingIdentity]:
    """The mistakes that the file at a path has among its own findings."""
    validation = Validation(Loop(FileLookup(files, project), path))
    return {finding_identity(finding) for finding in _findings_for_our_release(validation)}
