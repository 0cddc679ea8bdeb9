"""What a kind of file gives the harness, and what it is handed in return. `files` always maps a path to its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple


class Failure(NamedTuple):
    """The framework raised on a file."""

    file: str
    message: str


class Difference(NamedTuple):
    """An effective value. `path` is the label that `Kind.values` gave, then the keys down to the value."""

    path: tuple
    theirs: Any
    ours: Any


@dataclass
class Trial:
    """One workspace with both verdicts.

    `history` lists the slip and the re-saving that made it, `report` is what the oracle returned, `project` is a
    `support.project.Project`, and `findings` are ours, of every severity.
    """

    name: str
    history: list
    files: dict
    report: dict
    project: Any
    findings: list

    def findings_in(self, file):
        return [finding for finding in self.findings if self.project.name(finding.span.path) == file]


def _never(trial, subject):
    return False


class Chosen(NamedTuple):
    """A disagreement that we choose, with its reason in docs/agreement.md. Give one predicate, and keep it narrow.

    failure(trial, Failure)        the framework fails, and we need not report an error
    error(trial, Finding)          we report an error, though the oracle loads the workspace
    difference(trial, Difference)  an effective value differs
    """

    name: str
    failure: Callable = _never
    error: Callable = _never
    difference: Callable = _never


@dataclass(frozen=True)
class Kind:
    """
    venv          the name of the framework's environment, which kinds may share
    requirements  what is installed in it
    generate      (random) -> the files of a valid workspace
    is_config     (path) -> whether the shared slips and the re-savings may change this file
    values        (trial) -> (label, the framework's value, ours) for whatever the framework loaded
    slips         the kind's own, each (random, files) -> None: it changes `files` in place, or leaves them if it
                  finds nothing to spoil. Half of all slips come from here, and half from slips.py.
    examples      names of folders under examples/, run as they are and under each re-saving
    exceptions    each a `Chosen`
    """

    venv: str
    requirements: tuple
    generate: Callable
    is_config: Callable
    values: Callable
    slips: tuple = ()
    examples: tuple = ()
    exceptions: tuple = ()
