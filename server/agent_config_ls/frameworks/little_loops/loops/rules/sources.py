"""Whether the files that a loop is built from can be found and read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.analysis import parse_error_finding
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.repairs.causes import explained_errors
from agent_config_ls.syntax.tree import Mapping, Scalar

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop
from ..scopes.files import LibraryScope, LoopScope


def parent_findings(loop: Loop) -> Iterator[Finding]:
    """The findings for parents that do not parse, and for whatever ends the `from` chain too early."""
    chain = loop.chain
    for parent in chain.parents:
        yield from _first_parse_error(parent)
    own_from = loop.document.root.entry("from")
    if own_from is None:
        return
    if chain.is_too_long:
        message = f"This loop has more than {limits.MAX_CHAIN_LENGTH} parents. It is not checked against them."
        yield Finding("limit-exceeded", WARNING, own_from.value_span, message)
    elif chain.cycle:
        yield _cycle_finding(loop)
    else:
        yield from _end_of_chain_findings(loop)


def library_findings(loop: Loop) -> Iterator[Finding]:
    """The findings for imported libraries that are not found, do not parse, or whose `fragments` is no mapping."""
    scope = LibraryScope(loop.lookup, loop.path)
    for name, library in loop.libraries.items():
        if library is None:
            yield from unresolved_findings([Reference(name, scope)])
            continue
        yield from _first_parse_error(library)
        fragments = library.root.entry("fragments")
        if fragments is not None and not isinstance(fragments.value, Mapping):
            message = f"`fragments` must be a mapping, but this is {describe_value(fragments.value)}. {REFUSED}"
            yield Finding("wrong-type", ERROR, fragments.value_span, message)


def _first_parse_error(document: Document) -> Iterator[Finding]:
    if document.has_errors:
        yield parse_error_finding(explained_errors(document)[0])


def _end_of_chain_findings(loop: Loop) -> Iterator[Finding]:
    """The finding for the last file of a chain, if it is no mapping, or has a `from` that leads to no file."""
    documents = loop.chain.documents
    last = documents[-1]
    last_from = last.root.entry("from")
    if last_from is None:
        if not isinstance(last.root, Mapping) and not last.has_errors:
            name = documents[-2].root.get("from")
            message = f"The parent {code(name.plain())} is {describe_value(last.root)}, not a loop. {REFUSED}"
            yield Finding("unknown-loop", ERROR, name.span, message)
    elif isinstance(last_from.value, Scalar) and last_from.value.string is not None:
        yield from unresolved_findings([Reference(last_from.value, LoopScope(loop.lookup, last.source.path))])
    # The schema reports the type of the file's own `from`.
    elif last is not loop.document:
        yield Finding("wrong-type", ERROR, last_from.value_span, f"`from` must be the name of one loop. {REFUSED}")


def _cycle_finding(loop: Loop) -> Finding:
    cycle = loop.chain.cycle
    name = cycle[0].root.get("from")
    if len(cycle) == 1 and loop.lookup.built_ins.find(f"{name.string}.yaml"):
        message = (
            f"{code(name.string)} finds this very file, which hides the built-in loop of that name. {REFUSED} "
            "Give this file another name."
        )
    else:
        loops_folder = loop.lookup.project.loops_folder
        names = [code(_loop_name(document.source.path, loops_folder)) for document in (*cycle, cycle[0])]
        message = f"These loops inherit from each other in a cycle: {' → '.join(names)}. {REFUSED}"
    return Finding("circular-parents", ERROR, name.span, message)


def _loop_name(path: Path, loops_folder: Path) -> str:
    """A loop's path from the loops folder, or its file name if it lies elsewhere, without `.yaml`."""
    name = path.name
    if path.is_relative_to(loops_folder):
        name = path.relative_to(loops_folder).as_posix()
    return name.removesuffix(".yaml")
