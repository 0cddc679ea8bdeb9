"""Whether the files that a loop is built from can be found and read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.analysis import parse_error_finding
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.tree import Document, Mapping, Scalar

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop
from ..scopes.files import LibraryScope, ParentScope


def of_parents(loop: Loop) -> Iterator[Finding]:
    chain, last = loop.chain, loop.chain.documents[-1]
    own, name = loop.document.root.entry("from"), last.root.entry("from")
    for document in chain.documents[1:]:
        yield from _unreadable(document)
    if chain.is_too_long and own:
        message = f"This loop has more than {limits.MAX_CHAIN_LENGTH} parents. It is not checked against them."
        yield Finding("limit-exceeded", WARNING, own.value_span, message)
    elif chain.cycle:
        yield _cycle(loop)
    elif name and isinstance(name.value, Scalar) and name.value.string is not None:
        yield from unresolved_findings([Reference(name.value, ParentScope(loop.lookup, last.source.path))])
    elif name and name is not own:
        yield Finding("wrong-type", ERROR, name.value_span, f"`from` must be the name of one loop. {REFUSED}")
    elif own and not isinstance(last.root, Mapping) and not last.has_errors:
        holder = chain.documents[-2].root.get("from")
        message = f"The parent {code(holder.plain())} is {describe_value(last.root)}, not a loop. {REFUSED}"
        yield Finding("unknown-loop", ERROR, holder.span, message)


def of_libraries(loop: Loop) -> Iterator[Finding]:
    scope = LibraryScope(loop.lookup, loop.path)
    for name, library in loop.libraries.items():
        if library is None:
            yield from unresolved_findings([Reference(name, scope)])
            continue
        yield from _unreadable(library)
        if (entry := library.root.entry("fragments")) and not isinstance(entry.value, Mapping):
            message = f"`fragments` must be a mapping, but this is {describe_value(entry.value)}. {REFUSED}"
            yield Finding("wrong-type", ERROR, entry.value_span, message)


def _unreadable(document: Document) -> Iterator[Finding]:
    return map(parse_error_finding, document.errors[:1])


def _cycle(loop: Loop) -> Finding:
    cycle, folder = loop.chain.cycle, loop.lookup.home.folder
    name = cycle[0].root.get("from")
    way = " → ".join(code(_name(document.source.path, folder)) for document in (*cycle, cycle[0]))
    message = f"The parents go round in a circle: {way}. {REFUSED}"
    if len(cycle) == 1 and loop.lookup.built_ins.find(f"{name.string}.yaml"):
        fault = f"{code(name.string)} finds this very file, which hides the built-in loop of that name."
        message = f"{fault} {REFUSED} Give this file another name."
    return Finding("circular-parents", ERROR, name.span, message)


def _name(path: Path, folder: Path) -> str:
    return (path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name).removesuffix(".yaml")
