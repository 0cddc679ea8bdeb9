"""What a project is sure to ask of LLLM: the resources that its configs and its Python need, and the configs it builds.

LLLM only warns of a Python file that it cannot load. That becomes a failure once something needs the file.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import python_files_mentioning
from agent_config_ls.model.python_values import python_document
from agent_config_ls.model.steps import Steps
from agent_config_ls.syntax.source import Span

from ..catalog import PYTHON_SECTIONS
from ..locate.packages import Registry
from ..locate.roots import registries_for_module
from ..python.discovery import Origin
from ..python.name_uses import is_built_unchanged, name_uses
from .agent_block import merged_block
from .inheritance import Chain
from .resources import ResourceIndex
from .tool_targets import tool_origins


class Need(NamedTuple):
    """The file `user` needs a `key` of a `section` from the Python `module`. Only a tactic `is_built`."""

    user: Path
    module: Path
    section: str
    key: str
    is_built: bool = False


def needs_in(resources: ResourceIndex) -> list[Need]:
    """All that the configs and the Python of the root packages need. This reads every one of them."""
    return [need for registry in resources.registries for need in resources.files.search(_needs, registry)]


def direct_build_of(resources: ResourceIndex, config: Path) -> Span | None:
    """Where the project's Python names a config that it makes a tactic of, unchanged. None if it does so nowhere."""
    for registry in resources.registries:
        for module in resources.files.search(_modules_that_build, registry).get(config, []):
            for built, span in _direct_builds(resources.files, registry, module):
                if built == config:
                    return span
    return None


def _needs(files: Files, registry: Registry) -> Steps[list[Need]]:
    needs = []
    for config in ResourceIndex(files, (registry,)).discovery(registry.root).all_in("configs"):
        if isinstance(config.value, Path):
            needs += files.fact(_needs_of_config, registry, config.value)
        yield None
    modules = yield from python_files_mentioning(files, registry.root.project_folder, "lllm")
    for module in modules:
        needs += files.fact(_needs_of_module, registry, module)
        yield None
    return needs


def _needs_of_config(files: Files, registry: Registry, path: Path) -> list[Need]:
    resources = ResourceIndex(files, (registry,))
    chain = Chain(resources, path)
    tactic = resources.origin(chain.merged.get("tactic_type").string or "", "tactics")
    needs = _needs_for(path, [tactic], is_built=True)
    for agent in chain.agents:
        if not agent.is_used or not chain.reads_agents:
            continue
        block = merged_block(chain, agent)
        if block.prompt_path.string and not block.has_inline_prompt:
            needs += _needs_for(path, [resources.origin(block.prompt_path.string, "prompts")])
        items = [item.value for item in block.string_items("tools")]
        if block.prompt is not None:
            items += [tool for tool in block.prompt.tools if isinstance(tool, str)]
        for item in items:
            needs += _needs_for(path, [*tool_origins(resources, item, block.prompt_package)[:1]])
    return needs


def _needs_of_module(files: Files, registry: Registry, path: Path) -> list[Need]:
    if _is_in_other_package(files, registry, path):
        return []
    resources = ResourceIndex(files, (registry,))
    needs = []
    for use in name_uses(files, path).uses:
        if use.is_certain and use.kind in PYTHON_SECTIONS:
            origin = resources.origin(use.string.value, use.kind)
            needs += _needs_for(path, [origin], is_built=use.taker == "build_tactic")
    return needs


def _needs_for(user: Path, origins: list[Origin | None], is_built: bool = False) -> list[Need]:
    return [Need(user, origin.path, origin.section, origin.key, is_built) for origin in origins if origin is not None]


def _modules_that_build(files: Files, registry: Registry) -> Steps[dict[Path, list[Path]]]:
    modules_by_config: dict[Path, list[Path]] = {}
    modules = yield from python_files_mentioning(files, registry.root.project_folder, "resolve_config", "load_config")
    for module in modules:
        for config in files.fact(_configs_built_by, registry, module):
            modules_by_config.setdefault(config, []).append(module)
        yield None
    return modules_by_config


def _configs_built_by(files: Files, registry: Registry, module: Path) -> list[Path]:
    return [config for config, _ in _direct_builds(files, registry, module)]


def _direct_builds(files: Files, registry: Registry, module: Path) -> Iterator[tuple[Path, Span]]:
    """Each config that a module builds, with where it names it. One that is only a default counts too."""
    if _is_in_other_package(files, registry, module):
        return
    resources = ResourceIndex(files, (registry,))
    for use in name_uses(files, module).uses:
        if use.kind == "configs" and is_built_unchanged(files, python_document(files, module), use):
            config = resources.find_config(use.string.value)
            if config is not None:
                yield config, use.string.inner_span


def _is_in_other_package(files: Files, registry: Registry, module: Path) -> bool:
    """Whether a module lies in a package of its own, such as an example, whose bare names mean its own resources."""
    registries = registries_for_module(files, module)
    return bool(registries) and registries[0].root.folder != registry.root.folder
