"""Refusing a rename when the crew's Python may use the name in a way that we do not follow."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.model.rename_refusals import does_not_parse, may_also_use
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import string_scalars

from ...catalog.constants import DECORATORS
from ..python.classes import Member
from ..python.inputs import Inputs
from ..python.kickoffs import class_of_instance
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..resolve.crew import Crew

_PLACEHOLDER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_SPEAKS_OF_A_CREW = re.compile("crew|kickoff", re.I)


def method_refusal(crew: Crew, method: Member, new_name: str) -> str | None:
    """Why a method cannot take a new name, or None if it can."""
    python_class = crew.python_class
    if new_name in python_class.members or new_name in python_class.own_attributes:
        return f"{code(crew.name)} already has {code(new_name)}."
    if new_name in (*DECORATORS, "agents", "tasks"):
        return f"CrewAI uses the name {code(new_name)} itself."
    definitions = [member for cls in python_class.lineage for member in cls.written_members]
    for other in definitions:
        if other.name == method.name and other is not method:
            return may_also_use(other.identifier.span, method.name)

    own_uses = {attribute for _, attribute in python_class.own_attributes.get(method.name, [])}
    for document in crew.python.documents:
        for attribute in document.variables.attributes.get(method.name, []):
            if attribute not in own_uses and class_of_instance(crew.code, document, attribute.value) is None:
                return may_also_use(document.identifier(attribute).span, method.name)
        if "getattr(" in document.source.text:
            for string in string_scalars(document.nodes):
                if string.value == method.name and method.name not in _entry_keys_at(crew, string.span):
                    return may_also_use(string.span, method.name)
    return _unparsable_file_refusal(crew, method.name)


def entry_refusal(crew: Crew, config: Config, name: str, new_name: str) -> str | None:
    """Why an entry cannot be renamed, or None if it can. Where code computes keys, any string may be one."""
    refusal = _unparsable_file_refusal(crew, name)
    if refusal is not None or not config.reads.is_open:
        return refusal
    for document in crew.python.documents:
        for string in string_scalars(document.nodes):
            if string.value == name and name not in _entry_keys_at(crew, string.span):
                return may_also_use(string.span, name)
    return None


def input_refusal(crew: Crew, sources: list[Inputs], name: str, new_name: str) -> str | None:
    """Why an input cannot take a new name, or None if it can. `sources` are all of the crew's inputs."""
    if not _PLACEHOLDER_NAME.fullmatch(new_name):
        return f"{code('{' + new_name + '}')} is not a placeholder in every release. Use letters, digits and `_`."
    if any(given.name == new_name for inputs in sources for given in inputs.given):
        return f"The input {code(new_name)} already exists."

    followed: set[object] = {given.key for inputs in sources for given in inputs.given}
    followed.update(mention for inputs in sources for mention in inputs.mentions)
    followed.update(_keyword_values(crew.builds.values()))
    has_open_source = any(inputs.is_open for inputs in sources)
    for document in crew.python.documents:
        for string in string_scalars(document.nodes):
            # An f-string holds a placeholder in doubled braces.
            is_in_f_string = "{{" + name + "}}" in string.value
            is_in_crew = document in crew.python_class.documents and "{" + name + "}" in string.value
            is_f_string = document.source.text[string.start - 1 : string.start] in ("f", "F")
            may_be_placeholder = is_in_f_string if is_f_string else is_in_crew
            may_be_key = has_open_source and string.value == name
            if string not in followed and (may_be_placeholder or may_be_key):
                return may_also_use(string.span, name)
    return _unparsable_file_refusal(crew, name)


def _unparsable_file_refusal(crew: Crew, name: str) -> str | None:
    """The refusal for Python that has the name, and whose syntax error may hide that it uses the crew."""
    for module in modules_mentioning(crew.files, crew.root, name):
        if module.tree is None and _SPEAKS_OF_A_CREW.search(module.source.text):
            return does_not_parse(module.source.path, name)
    return None


def _keyword_values(builds: Iterable[Build]) -> list[object]:
    return [entry.value for build in builds for entry in build.keywords.pairs()]


def _entry_keys_at(crew: Crew, span: Span) -> list[str]:
    """The keys that the crew's subscripts, and other reads that we follow, have at a span."""
    strings = [read.key for config in crew.configs.values() for read in (*config.reads.entries, *config.reads.early)]
    strings += [mention for config in crew.configs.values() for mention in config.reads.mentions]
    return [string.value for string in strings if string.span.identity == span.identity]
