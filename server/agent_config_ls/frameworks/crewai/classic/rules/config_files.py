"""Findings about a crew's YAML files as a whole, and about the entries that its code asks them for."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix
from agent_config_ls.model.python_editing import write_code
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, describe_value, sentences
from agent_config_ls.syntax.python import last_name
from agent_config_ls.syntax.tree import Entry, Mapping

from ...catalog import changes
from ...catalog.constants import REQUIRED_KEYS, Section
from ..python.config_reads import EntryRead, calls_in_init
from ..resolve.configs import Config
from ..resolve.crew import Crew
from ..scopes.crew_scopes import CrewScopes
from ..scopes.new_code import create_entries, create_method


def file_findings(scopes: CrewScopes, config: Config) -> Iterator[Finding]:
    """Findings for a path that leads to no file, and for a file that is not a mapping of mappings."""
    yield from _annotation_findings(config)
    if config.document is None:
        yield from _path_findings(scopes, config)
    elif isinstance(config.root, Mapping):
        yield from _entry_findings(scopes.crew, config)
    elif not config.document.has_errors:
        yield from _root_findings(scopes, config)


def subscript_findings(scopes: CrewScopes, read: EntryRead) -> Iterator[Finding]:
    """A finding for a subscript whose entry is not there, or that gives an agent's entry to a task or the reverse."""
    crew = scopes.crew
    builds = [crew.builds[call] for call in read.config_of]
    lacks_keys = any(not build.keywords.entry(key) for build in builds for key in REQUIRED_KEYS[build.class_name])
    # `get` gives None for a missing entry, which a call cannot do without unless it has every required argument.
    if read.is_optional and not (read.gives_none and lacks_keys):
        return
    finding = scopes.entries[read.section].finding_for(read)
    if finding is not None:
        yield finding
        return
    yield from _missing_field_findings(crew.configs[read.section], read)
    for build in builds:
        is_misplaced = build.class_name not in (read.section.class_name, "Crew") and build.entry is not None
        missing = [key for key in REQUIRED_KEYS[build.class_name] if not build.values.entry(key)]
        if is_misplaced and missing:
            problem = f"This comes from {code(read.section.attribute)}, so it has no {code(missing[0])}."
            message = f"{problem} {code(build.class_name)} raises a ValidationError."
            yield Finding("unknown-entry", ERROR, read.key.inner_span, message)


def early_read_findings(config: Config) -> Iterator[Finding]:
    """Findings for the entries that `__init__` reads, itself or through a method, before CrewAI loads the file."""
    init = config.python_class.members.get("__init__")
    if init is None or config.location.path is None:
        return
    spans = [read.key.inner_span for read in config.reads.early if not read.is_optional and read.method is init]
    if not config.python_class.assignments(config.section.attribute):
        readers = {read.method.name for read in config.reads.entries if not read.is_optional}
        spans += [init.document.span(call) for call in calls_in_init(config.python_class) if last_name(call) in readers]
    problem = f"CrewAI loads {code(config.file_name)} only after `__init__`, so this raises."
    message = f"{problem} Read the config in an `@agent`, `@task` or `@crew` method."
    for span in spans:
        yield Finding("unknown-entry", ERROR, span.first_line, message, is_local=True)


def unused_entry_findings(crews: list[Crew], section: Section) -> Iterator[Finding]:
    """A hint for each entry that none of the classes that read a file asks for."""
    configs = [crew.configs[section] for crew in crews]
    config = configs[0]
    is_unsure = any(crew.python.unparsed_texts or crew.python_class.has_unseen_members for crew in crews)
    if is_unsure or any(other.reads.is_open for other in configs) or config.document is None:
        return
    merged = {alias.anchor.target for alias in config.document.aliases}
    for entry in config.root.pairs():
        is_used = entry.value in merged or any(entry.name in other.reads_by_key for other in configs)
        if not is_used and isinstance(entry.value, Mapping):
            problem = f"No method of {code(crews[0].name)} reads {code(entry.name)}, so it is never built."
            message = f"{problem} Add a method for it, or remove it."
            fixes = tuple(create_method(crews[0], config, str(entry.name)))
            yield Finding("unused-entry", HINT, entry.key.span, message, fixes, is_unnecessary=True)


def _missing_field_findings(config: Config, read: EntryRead) -> Iterator[Finding]:
    """A finding for each `entry["key"]` whose entry has no such key."""
    entry = config.root.entry(read.key.value)
    if entry is None or config.is_changed_by_code(entry) or config.is_broken_in(entry):
        return
    asked_for = {usage.key.value for usage in read.fields if usage.key is not None and usage.kind != "subscript"}
    for usage in read.fields:
        key = usage.key
        if (
            key is None
            or key.value in asked_for
            or not isinstance(entry.value, Mapping)
            or entry.value.entry(key.value)
        ):
            continue
        suggestion = nearest(key.value, [str(inner.name) for inner in entry.value.pairs()])
        fixes = (change_to(key, suggestion),) if suggestion else ()
        advice = f"Did you mean {code(suggestion)}?" if suggestion else f"Add it in {code(config.file_name)}."
        message = f"The config of {code(entry.name)} has no {code(key.value)}. This raises a KeyError. {advice}"
        yield Finding("unknown-entry", ERROR, key.inner_span, message, fixes, unknown_name=key.value)


def _is_needed(scopes: CrewScopes, config: Config) -> bool:
    """Whether code that runs asks a config for an entry, and so fails if it is empty."""
    if config.reads.is_open:
        return False
    return any(not read.is_optional and read.method in scopes.methods_that_run for read in config.reads.entries)


def _path_findings(scopes: CrewScopes, config: Config) -> Iterator[Finding]:
    crew = scopes.crew
    location = config.location
    goes_on = crew.release.has(changes.MISSING_FILE_IS_EMPTY)
    attribute = code(config.section.attribute)
    fixes: tuple[Fix, ...] = ()
    if location.other_type is not None and goes_on:
        problem = f"{attribute} must be a `str`, but this is {location.other_type}."
        advice = "Write the path as text."
        if "Path" in location.other_type:
            fixes = (Fix("Convert it with `str`", (write_code(location.span, f"str({location.span.text})"),)),)
    elif location.path is not None and not _is_for_another_machine(config):
        written = location.string.value if location.string else config.section.default_path
        problem = f"There is no file {code(written)} in the folder of {code(crew.python_class.path.name)}."
        fixes = _path_fixes(crew, config)
        advice = "" if location.string else f"Create it, or set {attribute} to its path."
    else:
        return

    if not goes_on:
        consequence = f"{crew.instantiation} raises a FileNotFoundError."
    elif _is_needed(scopes, config):
        consequence = "CrewAI goes on with an empty config, so the first `[...]` on it raises a KeyError."
    else:
        if config.section.attribute in crew.python_class.members and location.other_type != "`None`":
            message = f"{problem} CrewAI logs a warning, and goes on with an empty config."
            yield Finding("missing-config-file", HINT, location.span.first_line, message, fixes)
        return
    yield Finding(
        "missing-config-file", ERROR, location.span.first_line, sentences(problem, consequence, advice), fixes
    )


def _annotation_findings(config: Config) -> Iterator[Finding]:
    """A warning for `agents_config: "path"`, with a colon as in YAML, which sets nothing."""
    document = config.python_class.document
    section = config.section
    for statement in config.python_class.node.body:
        match statement:
            case ast.AnnAssign(ast.Name(section.attribute) as name, ast.Constant(str(path)) as annotation, None):
                if path.endswith((".yaml", ".yml")) and path != section.default_path:
                    colon = document.source.span(document.span(name).end, document.span(annotation).start)
                    problem = f"After a colon this is a type annotation, so CrewAI reads {code(section.default_path)}."
                    fix = Fix("Change `:` to `=`", (write_code(colon, " = "),))
                    yield Finding("dropped-value", WARNING, document.span(annotation), f"{problem} Write `=`.", (fix,))


def _is_for_another_machine(config: Config) -> bool:
    string = config.location.string
    return string is not None and (string.value.startswith(("/", "\\")) or string.value[1:2] == ":")


def _path_fixes(crew: Crew, config: Config) -> tuple[Fix, ...]:
    """A fix to the file that was meant, or else one that creates the file."""
    string = config.location.string
    path = config.location.path
    assert path is not None
    folder = crew.python_class.path.parent
    written = Path(string.value if string else config.section.default_path)
    # A path is often written from the project's root, so that only its end is right.
    endings = [Path(*written.parts[start:]) for start in range(1, len(written.parts))]
    similar = nearest(path.name, crew.files.listing(path.parent).files)
    candidates = [*endings, written.parent / (similar or written.name), Path(config.section.default_path)]
    for candidate in candidates:
        if crew.files.is_file(folder / candidate):
            return (change_to(string, candidate.as_posix()),) if string else ()
    return tuple(create_entries(crew, config))


def _root_findings(scopes: CrewScopes, config: Config) -> Iterator[Finding]:
    crew = scopes.crew
    assert config.document is not None
    source = config.document.source
    root = config.root
    span = root.span.first_line if root.end > root.start else source.first_line
    kind = config.section.kind
    problem = f"The file must be a mapping with a key for each {kind}, but it is {describe_value(root)}."
    severity = ERROR
    if not crew.release.has(changes.CREW_BASE_IS_A_METACLASS) and crew.release.has(changes.NAMES_ARE_LOOKED_UP):
        consequence = f"{crew.instantiation} raises an AttributeError."
    elif _is_needed(scopes, config):
        consequence = "CrewAI goes on with an empty config, so the first `[...]` on it raises a KeyError."
    elif root.is_null:
        return
    else:
        consequence = "CrewAI goes on with an empty config."
        severity = HINT
    yield Finding("wrong-type", severity, span, f"{problem} {consequence}", tuple(create_entries(crew, config)))


def _entry_findings(crew: Crew, config: Config) -> Iterator[Finding]:
    if not crew.release.has(changes.NAMES_ARE_LOOKED_UP):
        return
    raises = f"{crew.instantiation} raises"
    seen = set()
    for entry in config.root.pairs():
        if not isinstance(entry.value, Mapping):
            problem = f"{code(entry.name)} must be a mapping of the {config.section.kind}'s keys"
            message = f"{problem}, but this is {describe_value(entry.value, entry.name)}. {raises} an AttributeError."
            yield Finding("wrong-type", ERROR, entry.value_span, message)
        elif entry.value in seen and entry.alias is not None:
            yield from _shared_entry_findings(config, entry, raises)
        seen.add(entry.value)


def _shared_entry_findings(config: Config, entry: Entry, raises: str) -> Iterator[Finding]:
    """A finding for `b: *a` if a name in it, once it is an object, cannot be looked up a second time."""
    assert entry.alias is not None
    for name in config.names_in(entry):
        is_harmless = name.name_key.may_be_a_model or name.name_key.skips_other_types
        if name.name_key.may_be_a_model and config.release.has(changes.MODELS_ARE_UNHASHABLE):
            method = config.python_class.members.get(name.scalar.value)
            is_harmless = method is None or method.decorator != "llm" or isinstance(method.returned_value, ast.Constant)
        if not is_harmless and name.scalar.value:
            problem = f"An alias shares one dict with its anchor, so {code(name.key)} is looked up twice, and {raises}."
            advice = f"Write {code('<<: ' + entry.alias.span.text)} under this key, which makes a copy."
            yield Finding("shared-entry", ERROR, entry.alias.span, f"{problem} {advice}")
            return
