"""What `diff` compares of a crew: the effective values, with the variables and methods among them followed.

`llm=llm` stays the same text while the model behind it changes, which is what a reviewer most needs to see.
"""

from __future__ import annotations

from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.merging import with_entries
from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ...catalog.constants import MODEL_KEYS
from .builds import Build
from .configs import Config
from .crew import Crew
from .definitions import definitions_used_by, last_definition, value_of
from .effective import effective_build, effective_of_entry


def class_parts(crews: list[Crew]) -> EffectiveParts:
    """What the methods of a file's crew classes build."""
    parts = []
    for crew in crews:
        # The first class goes without its name, so that adding another renames nothing.
        prefix = "" if crew is crews[0] else f"{crew.name}."
        for method in crew.python_class.members.values():
            build = crew.built_by(method)
            if build is not None:
                parts.append(_part(crew, build, prefix + method.name))
    return EffectiveParts(named=parts)


def file_parts(crews: list[Crew], config: Config) -> EffectiveParts:
    """Each entry of a YAML file, as the first call that gets it builds it."""
    parts = []
    for entry in config.root.pairs():
        name = str(entry.name)
        builds = [(crew, build) for crew in crews for build in crew.builds_of(crew.configs[config.section], entry.name)]
        if builds:
            parts.append(_part(*builds[0], name)._replace(kind=config.section.kind))
        else:
            parts.append(NamedPart(config.section.kind, name, entry.key.span, effective_of_entry(crews, config, entry)))
    return EffectiveParts(named=parts, is_secondary=True)


def _part(crew: Crew, build: Build, name: str) -> NamedPart:
    values = effective_build(crew, build)
    followed = []
    used: dict[KeyPath, Node] = {}
    for entry in values.pairs():
        written = _code_behind(crew, build, entry)
        if written is not None:
            code = last_definition(crew, written)
            followed.append(Entry(entry.key, value_of(crew, code)))
            used |= definitions_used_by(crew, code, (entry.name,))
    if build.read is None or build.call not in build.read.spread_into:
        for spread in (keyword.value for keyword in build.call.keywords if keyword.arg is None):
            used |= definitions_used_by(crew, Code(build.document, spread), ())
    return NamedPart(build.class_name.lower(), name, build.name_span, with_entries(values, *followed), used)


def _code_behind(crew: Crew, build: Build, entry: Entry) -> Code | None:
    """The expression of a keyword argument, or that of the method which a model's name in YAML stands for."""
    argument = build.argument(entry.name)
    if argument is not None:
        return Code(build.document, argument) if isinstance(entry.value, Expression) else None
    method = crew.python_class.members.get(entry.value.string or "")
    if entry.name not in MODEL_KEYS or method is None or method.decorator != "llm" or method.returned_value is None:
        return None
    return Code(method.document, method.returned_value)
