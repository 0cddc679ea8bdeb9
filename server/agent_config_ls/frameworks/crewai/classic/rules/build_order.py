"""A task that a `context` names is built on the spot, before the names in a lower entry have been looked up."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...catalog import changes
from ...catalog.constants import OUTPUT_MODEL_KEYS
from ..python.classes import Member
from ..resolve.builds import Build
from ..resolve.crew import Crew
from ..resolve.lineup import context_of


def unresolved_context_findings(crew: Crew) -> Iterator[Finding]:
    """A finding for each name in a `context` that builds a task whose entry still holds names as text."""
    config = crew.tasks
    if not crew.release.has(changes.NAMES_ARE_LOOKED_UP):
        return
    positions = {entry.name: position for position, entry in enumerate(config.root.pairs())}
    # A method remembers its result, so each is built once.
    built: set[Build] = set()
    for name in config.names:
        method = crew.python_class.members.get(name.scalar.value)
        if name.key != "context" or method is None or method.decorator != "task":
            continue
        for build in _builds_made_by(crew, method, built):
            if build.config is not config or build.entry is None:
                continue
            key = _key_that_is_still_text(crew, build)
            if key is not None and positions[build.entry.name] >= positions[name.entry.name]:
                yield _finding(crew, name.entry.name, name.scalar, build, key)


def _builds_made_by(crew: Crew, method: Member, built: set[Build]) -> Iterator[Build]:
    """The task that a method builds, and those that it calls for its `context=`, unless they are `built` already."""
    pending = [crew.built_by(method)]
    while pending:
        build = pending.pop()
        if build is None or build in built:
            continue
        built.add(build)
        yield build
        if build.argument("context") is not None:
            pending += [part.build for part in context_of(crew, build)]


def _key_that_is_still_text(crew: Crew, build: Build) -> str | None:
    """A key that `Task` rejects as long as it holds names, or None if keyword arguments replace all such keys."""
    keys = ["agent", "context", "tools"]
    if not crew.release.has(changes.OUTPUT_MODEL_NAMES_ARE_DROPPED):
        keys += OUTPUT_MODEL_KEYS
    for key in keys:
        if build.argument(key) is None and build.known(key):
            return key
    return None


def _finding(crew: Crew, owner: object, name: Scalar, build: Build, key: str) -> Finding:
    assert build.entry is not None
    raises = f"{crew.instantiation} raises"
    if build.entry.name == owner:
        message = f"{code(name.value)} builds this same task, which cannot be in its own context. {raises}. Remove it."
        return Finding("context-order", ERROR, name.inner_span, message)
    problem = f"{code(build.entry.name)} comes later in the file, so its {code(key)} is still text"
    message = f"{problem} when this builds it, and {raises}. Move it above {code(owner)}."
    return Finding(
        "context-order", ERROR, name.inner_span, message, related=(Related(build.name_span, "It is defined here."),)
    )
