"""What a new name and its edits must meet. Each check raises `Unavailable` with the reason."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Edit, Finding, apply_edits
from agent_config_ls.model.steps import Progress, Steps
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.python import is_identifier
from agent_config_ls.syntax.source import NO_SOURCE, Span
from agent_config_ls.syntax.yaml_scalars import reads_as_itself

from .diagnostics import findings_before_baseline
from .guard.guard import by_file, document_of

_WORD = re.compile(r"\w[\w-]*")
# Text that YAML can parse without quotes, in a block or in brackets.
_PLAIN_IN_YAML = re.compile(r"""[^\s\-?:,\[\]{}#&*!|>'"%@`](?:[^:#,?\[\]{}]|:(?=\w)|(?<! )#)*(?<! )""")


def require_editable(files: Files, folders: list[Path], spans: list[Span], name: str) -> Steps[None]:
    """Raise `Unavailable` unless each span is in the project, and holds the name as it is."""
    for span in spans:
        if span.source is NO_SOURCE or not is_in_project(span.path, folders) or not files.is_file(span.path):
            raise Unavailable(f"{code(name)} is built in, or is also used outside this project.")
        if span.text != name:
            raise Unavailable(f"{_location(span)} spells {code(name)} with escapes or in parts. Change it by hand.")
        yield None


def is_in_project(path: Path, folders: list[Path]) -> bool:
    """Whether a path lies in one of the folders, and is no installed package's."""
    return any(path.is_relative_to(folder) for folder in folders) and "site-packages" not in path.parts


def require_printable(name: str) -> None:
    """Raise `Unavailable` for a name that no file could hold as it is."""
    if not name.strip() or not name.isprintable() or any(character in name for character in "\"'\\"):
        raise Unavailable("A name cannot be empty, or contain quotes, backslashes or control characters.")


def require_writable(workspace: Workspace, span: Span, name: str) -> None:
    """Raise `Unavailable` unless a name is valid at a span as that is written, since quotes stay as they are."""
    located = scalar_at(workspace, span)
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


def require_no_new_finding(workspace: Workspace, edits: list[Edit], moves: dict[Path, Path]) -> Steps[None]:
    """Raise `Unavailable` if edits add an error or a warning, and remove none.

    Names of different kinds can clash, as an agent that serves as a tool does with the other tools.
    """
    edits_by_file = by_file(edits)
    # Other requests are answered meanwhile, and must not see the edits.
    trial = workspace.copy()
    for old_path, new_path in moves.items():
        trial.edit(new_path, workspace.files.text(old_path))
    for path, edits_in_file in edits_by_file.items():
        trial.edit(path, apply_edits(edits_in_file[0].span.source.text, edits_in_file))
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
        findings_in_file = yield from workspace.ask(path, partial(findings_before_baseline, workspace))
        findings += findings_in_file or []
        yield Progress(done, len(paths))
    return [finding for finding in findings if finding.severity <= WARNING]


def scalar_at(workspace: Workspace, span: Span) -> LocatedScalar | None:
    """The key or value in which a span starts, or None, as for the name of a Python method."""
    return document_of(workspace, span.path).scalar_at(span.start)


def _location(span: Span) -> str:
    return code(f"{span.path.name}:{span.line}")
