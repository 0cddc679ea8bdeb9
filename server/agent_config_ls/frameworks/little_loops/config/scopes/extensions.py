"""The items of `extensions`, each of which names a Python class."""

from __future__ import annotations

import re

from agent_config_ls.model.findings import WARNING
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.syntax.tree import Node, Scalar, string_scalars

from ..catalog.constants import SKIPS_EXTENSION
from ..resolve.settings import ProjectSettings

# For example `team.hooks:Audit`.
_EXTENSION = re.compile(r"[\w-]+(?:\.[\w-]+)*:\w+")


def listed_extensions(layer: Node) -> list[Scalar]:
    """The texts in one config file's `extensions`."""
    return string_scalars(layer.get("extensions").elements())


def is_well_formed_extension(text: str) -> bool:
    """Whether a text has the form `module.path:ClassName`."""
    return _EXTENSION.fullmatch(text) is not None


def extension_import_paths(settings: ProjectSettings) -> ImportPaths:
    """Where the module of an extension is looked for: in the project's root and in `project.src_dir`.

    A project's own module is found only if it is installed, which is usually from one of these two folders.
    """
    source_folder = settings.effective.get("project", "src_dir").string or ""
    folders = dict.fromkeys([settings.root, settings.root / source_folder])
    return ImportPaths(settings.files, folders, WARNING, SKIPS_EXTENSION)
