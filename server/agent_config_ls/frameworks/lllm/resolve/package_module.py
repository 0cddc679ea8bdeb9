"""A Python file of an LLLM project: whether LLLM loads it, and what needs it."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import python_document
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.python_parser import PythonDocument

from ..catalog import PYTHON_SECTIONS
from ..locate.packages import Mount
from ..python.load_failures import modules_loaded_with
from ..python.module_scan import ModuleScan, scan_module
from .needs import Need, needs_in
from .resources import ResourceIndex


class PackageModule:
    """The Python file at a path. `mounts` are the folders of resources that it lies in, by their sections."""

    def __init__(self, resources: ResourceIndex, path: Path) -> None:
        self.resources = resources
        self.files = resources.files
        self.path = path
        self.package = resources.registry.package_of_module(path) or resources.root
        self.mounts = self.package.mounts_of_module(path)
        self.import_roots = resources.discovery(self.package).import_roots

    @cached_property
    def document(self) -> PythonDocument:
        """The parsed file."""
        return python_document(self.files, self.path)

    @property
    def is_scanned(self) -> bool:
        """Whether LLLM itself runs the file to find resources."""
        return bool(self.mounts) and not self.path.name.startswith("_")

    @cached_property
    def is_loaded(self) -> bool:
        """Whether the file is scanned, or is a helper such as `prompts/_shared.py` that a scanned one imports."""
        if self.is_scanned or not self.mounts:
            return self.is_scanned
        mounts = tuple(mount for section in PYTHON_SECTIONS for mount in self.package.mounts[section])
        return self.files.search(_is_imported_from, self.import_roots, mounts, self.path)

    @cached_property
    def needs(self) -> list[Need]:
        """The resources that are needed from this file, or from one that imports it."""
        needs = needs_in(self.resources)
        modules = {need.module for need in needs}
        dependent = {each for each in modules if self.path in modules_loaded_with(self.files, self.import_roots, each)}
        return [need for need in needs if need.module in dependent]

    def scan(self, section: str) -> ModuleScan:
        """What the file registers in a section."""
        if section not in self.mounts:
            return ModuleScan(self.path)
        return self.files.memo(scan_module, self.import_roots, section, self.mounts[section], self.path)


def _is_imported_from(
    files: Files, import_roots: tuple[Path, ...], mounts: tuple[Mount, ...], path: Path
) -> Steps[bool]:
    modules = (module for mount in mounts for module in every_file(files, mount.folder, (".py",)))
    scanned = (module for module in modules if not module.name.startswith("_"))
    return any_in_steps(path in modules_loaded_with(files, import_roots, module) for module in scanned)
