"""What a hover says of an agent, a task, another decorated method and an input."""

from __future__ import annotations

from agent_config_ls.model.description import Description, Links, Note, Quote
from agent_config_ls.model.masking import masked, masked_code
from agent_config_ls.model.wording import format_value
from agent_config_ls.syntax.python import Definition, signature
from agent_config_ls.syntax.tree import Entry, Node

from ...catalog.constants import ClassName
from ...catalog.release import Release
from ...catalog.schemas import constructor_schema
from ...shared.effective import release_sentence
from ...shared.hovers import describe_values
from ..python.classes import Member
from ..python.inputs import Input
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..resolve.crew import Crew
from ..resolve.effective import effective_build, effective_of_entry


def describe_entry(crews: list[Crew], config: Config, entry: Entry) -> Description:
    """An entry as each call builds it."""
    builds = [(crew, build) for crew in crews for build in crew.builds_of(crew.configs[config.section], entry.name)]
    blocks: Description = []
    for crew, build in builds:
        if len(builds) > 1 and build.method is not None:
            blocks.append(Links("Built by", [(f"{crew.name}.{build.method.name}", build.method.identifier.span)]))
        blocks += _describe_build(crew, build)
    if not builds:
        effective = effective_of_entry(crews, config, entry)
        blocks += _describe_values(config.section.class_name, config.release, effective)
    return [*blocks, Note(release_sentence(config.release))]


def describe_method(crew: Crew, method: Member) -> Description:
    """What a method builds, or else its header."""
    build = crew.built_by(method)
    if build is not None:
        return [*_describe_build(crew, build), Note(release_sentence(crew.release))]
    if isinstance(method.node, Definition):
        return [Quote(signature(method.node), "python")]
    return [Quote(masked_code(method.document.source.rest_of_line(method.identifier.start).text), "python")]


def describe_input(definitions: list[Input]) -> Description:
    """The value that each kickoff or hook gives to an input."""
    links = []
    for definition in definitions:
        value = "…"
        if definition.value is not None:
            value = format_value(masked(definition.document.value(definition.value), definition.name))
        links.append((value, definition.key.span))
    return [Links("Value", links)]


def _describe_build(crew: Crew, build: Build) -> Description:
    blocks = _describe_values(build.class_name, crew.release, effective_build(crew, build))
    if build.is_open:
        blocks.append(Note("The code may give it other values when it runs."))
    return blocks


def _describe_values(class_name: ClassName, release: Release, effective: Node) -> Description:
    return describe_values(class_name, release, constructor_schema(class_name, release), effective)
