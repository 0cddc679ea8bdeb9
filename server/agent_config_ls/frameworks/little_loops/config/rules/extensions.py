"""Items of `extensions` that do not have the form `module.path:ClassName`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ..catalog.constants import SKIPS_EXTENSION
from ..scopes.extensions import is_well_formed_extension, listed_extensions


def malformed_extension_findings(layer: Node) -> Iterator[Finding]:
    """A warning for each malformed extension in one config file."""
    for extension in listed_extensions(layer):
        if is_well_formed_extension(extension.value):
            continue
        message = f"{code(extension.value)} is not of the form `module.path:ClassName`. {SKIPS_EXTENSION}"
        fixes: tuple[Fix, ...] = ()
        suggestion = _suggested_extension(extension.value)
        if suggestion:
            message += f" Did you mean {code(suggestion)}?"
            fixes = (change_to(extension, suggestion),)
        yield Finding("malformed-extension", WARNING, extension.span, message, fixes, is_local=True)


def _suggested_extension(text: str) -> str | None:
    """The right form of `hooks.Audit` or `team/hooks.py:Audit`. None unless it ends in what looks like a class."""
    names = re.findall(r"[\w-]+", text.replace(".py:", ":"))
    if not names:
        return None
    module = ".".join(names[:-1])
    class_name = names[-1]
    suggestion = f"{module}:{class_name}"
    if class_name[0].isupper() and is_well_formed_extension(suggestion):
        return suggestion
    return None
