"""What a kind of file gives the harness, and what it is handed in return. `files` always maps a path to its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

# Stands in a `Difference` for a key that only the other side has.
ABSENT = "<absent>"


class Failure(NamedTuple):
    """An exception that the framework raised on a file."""

    file: str
    message: str


class ValuePair(NamedTuple):
    """An effective value as the framework has it and as we have it, under a label that the output shows."""

    label: str
    theirs: Any
    ours: Any


class Difference(NamedTuple):
    """A part of a `ValuePair` on which the two sides differ. `path` is the label, then the keys down to that part."""

    path: tuple
    theirs: Any
    ours: Any


@dataclass
class Trial:
    """One workspace, after both the framework and the product have read it.

    history   the mistake that was put in it and the way that it was saved, if any
    report    what the oracle returned
    project   a `support.project.Project`
    findings  ours, of every severity
    """

    name: str
    history: list
    files: dict
    report: dict
    project: Any
    findings: list

    def file_of(self, finding):
        """The path of a finding's file, relative to the workspace."""
        return self.project.name(finding.span.path)

    def findings_in(self, file):
        """Our findings in one file."""
        return [finding for finding in self.findings if self.file_of(finding) == file]


def _never(trial, subject):
    return False


class KnownException(NamedTuple):
    """A disagreement that we accept, with its reason in docs/agreement.md. Give one predicate, and keep it narrow.

    allows_failure(trial, Failure)        the framework fails, and we need not report an error
    allows_error(trial, Finding)          we report an error, though the framework loads the workspace
    allows_difference(trial, Difference)  an effective value differs
    """

    name: str
    allows_failure: Callable = _never
    allows_error: Callable = _never
    allows_difference: Callable = _never


@dataclass(frozen=True)
class Kind:
    """All that the harness needs to know of a kind of file, apart from its oracle.

    venv          the name of the framework's environment, which kinds may share
    requirements  what is installed in it
    generate      (random) -> the files of a valid workspace
    is_config     (path) -> whether text_mistakes.py and ways_of_saving.py may change this file
    value_pairs   (trial) -> a `ValuePair` for each thing that the framework loaded
    mistakes      the kind's own, each (random, files) -> None. One changes `files` in place, or leaves them if it
                  applies nowhere. Half of all mistakes come from here, and half from text_mistakes.py.
    examples      names of folders under examples/, run as they are and saved in each other way
    exceptions    each a `KnownException`
    precompile    whether the whole environment is compiled as it is installed. If not, the oracle writes bytecode.
    """

    venv: str
    requirements: tuple
    generate: Callable
    is_config: Callable
    value_pairs: Callable
    mistakes: tuple = ()
    examples: tuple = ()
    exceptions: tuple = ()
    precompile: bool = True
