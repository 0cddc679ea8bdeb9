"""The references that each part of a spec makes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from agent_config_ls.model.description import Description
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.model.python_imports import PythonName, find_attribute, find_module
from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.format_string import braces_in
from agent_config_ls.syntax.tree import Entry, Node, Scalar, string_scalars

from ..catalog import BUILT_IN_TOOLS, PROVIDERS
from ..resolve.spec import Spec, agent_of, agents_in_tool
from .sections import FAILS, AgentScope, OutputKeyScope, RegistryScope, SectionScope, SkillFolderScope

Describers = dict[str, Callable[[Entry], Description]]

DATABASE_SCHEMES = ("sqlite", "postgresql", "mysql")
_IMPORT_PATH = re.compile(r"[^\s./\\:${}]+(?:\.[^\s./\\:${}]+)+(?<!\.py)")


class MalformedPath(Scope):
    """Text where an import path is wanted that cannot be one."""

    rule, consequence = "bad-import-path", FAILS

    def __init__(self, alternatives: str) -> None:
        self.alternatives = alternatives

    def unresolved_finding(self, reference: Reference) -> Finding:
        text = reference.name
        meant = re.sub(r"[:/\\]+", ".", re.sub(r"\.py\b", "", text)).strip(".")
        fault = f"{code(text)} is not {self.alternatives}an import path of the form `module.name`."
        advice = "Variables are not expanded here." if "$" in text else ""
        return self.make_finding(
            reference, fault, meant if _IMPORT_PATH.fullmatch(meant) and "://" not in text else None, advice
        )


class Names:
    """Modules and skill folders are looked for beside the spec, then in each folder up to the project's."""

    def __init__(self, files: Files, path: Path, spec: Spec, describers: Describers) -> None:
        self.files, self.spec, self.describers = files, spec, describers
        project = files.project_root(path)
        self.folders = [folder for folder in path.parents if folder.is_relative_to(project)]
        self.imports = ImportPaths(files, self.folders, ERROR, FAILS)
        self.agents = AgentScope(spec, describers["agent"])
        self.tools = SectionScope("tool", "unknown-tool", FAILS, spec.tools, describers["tool"])
        self.skills = SectionScope("skill", "unknown-skill", FAILS, spec.skills, describers["skill"])
        self.models = SectionScope("model", "unknown-model", FAILS, spec.models, describers["model"])
        self.output_keys = OutputKeyScope(spec)
        self.skill_folders = SkillFolderScope(files, self.folders)
        self.providers = RegistryScope(files, project, "provider", PROVIDERS, "register_provider")
        self.built_ins = RegistryScope(files, project, "builtin", tuple(BUILT_IN_TOOLS), "register_builtin_tool")
        self.custom_types = RegistryScope(files, project, "custom type", (), "register_tool_resolver")

    def in_section(self, section: str, node: Node) -> Iterator[Reference]:
        if section == "tools":
            return self.in_tool(node)
        return {"agents": self.in_agent, "skills": self.in_skill, "models": self.in_model}[section](node)

    def outside_sections(self) -> Iterator[Reference]:
        root = self.spec.root
        yield from (Reference(name, self.agents) for name in string_scalars([root.get("main_agent")]))
        yield from self.in_model(root.get("defaults", "model"))
        yield from self.in_runner()

    def in_agent(self, node: Node) -> Iterator[Reference]:
        """A field that the agent's type ignores is never looked up, so its names are left unchecked."""
        fields = agent_of(node).fields
        for entry in node.pairs():
            for reference in self._in_field(node, entry.name, entry.value):
                reference.is_unchecked |= entry.name not in fields
                yield reference

    def in_tool(self, tool: Node, owner: Node | None = None) -> Iterator[Reference]:
        yield from (Reference(name, self._agents_but(owner)) for name in agents_in_tool(tool))
        yield from (Reference(name, self.built_ins) for name in string_scalars([tool.get("builtin")]))
        yield from (Reference(name, self.custom_types) for name in string_scalars([tool.get("custom", "type")]))
        yield from self.in_import_path(tool.get("function"))
        yield from self._in_mcp(tool.get("mcp"))

    def in_skill(self, skill: Node) -> Iterator[Reference]:
        yield from (
            Reference(path, self.skill_folders) for path in string_scalars([skill.get("directory")]) if path.value
        )
        yield from self._in_mcp(skill.get("mcp"))

    def in_model(self, model: Node) -> Iterator[Reference]:
        for name in string_scalars([model.get("provider")]):
            yield from self.in_import_path(name) if "." in name.value else [Reference(name, self.providers)]

    def in_runner(self) -> Iterator[Reference]:
        runner = self.spec.root.get("runner")
        sessions, artifacts = runner.get("session_service"), runner.get("artifact_service")
        if sessions.string != "memory" and not (sessions.string or "").startswith(DATABASE_SCHEMES):
            yield from self.in_import_path(sessions, "`memory`, a URL such as `sqlite+aiosqlite:///sessions.db`, or ")
        if artifacts.string not in ("memory", "file") and not (artifacts.string or "").startswith("file:"):
            yield from self.in_import_path(artifacts, "null, `memory`, `file`, `file:FOLDER` or ")
        for callback in runner.get("config", "callbacks").elements():
            yield from self.in_import_path(callback)
        if (provider := self.spec.root.get("attestation", "provider")).string not in ("noop", "local"):
            yield from self.in_import_path(provider, "`noop`, `local` or ")

    def in_import_path(self, node: Node, alternatives: str = "") -> Iterator[Reference]:
        for path in string_scalars([node]):
            is_malformed = not _IMPORT_PATH.fullmatch(path.value)
            for reference in self.imports.references(path):
                reference.is_unchecked = is_malformed
                yield reference
            if is_malformed:
                yield Reference(path, MalformedPath(alternatives))

    def defined(self, path: Node) -> PythonName | None:
        """What an import path names, if it lies in the project."""
        dotted, _, name = (path.string or "").rpartition(".")
        module = find_module(self.files, self.folders, dotted) if _IMPORT_PATH.fullmatch(path.string or "") else None
        return find_attribute(self.files, self.imports.roots, module.file, name) if module and module.file else None

    def _agents_but(self, owner: Node | None) -> Scope:
        return self.agents if owner is None else AgentScope(self.spec, self.describers["agent"], owner)

    def _in_mcp(self, mcp: Node) -> Iterator[Reference]:
        for reference in self.in_import_path(mcp.get("server")):
            reference.is_unchecked |= bool(mcp.get("url")) or not mcp.get("server")
            yield reference

    def _in_field(self, agent: Node, field: object, value: Node) -> Iterator[Reference]:
        items = value.elements()
        if field == "agents":
            scope = self._agents_but(agent)
            yield from (Reference(name, scope) for name in string_scalars(items))
        elif field == "skills":
            yield from (Reference(name, self.skills) for name in string_scalars(items))
        elif field == "tools":
            yield from (Reference(name, self.tools) for name in string_scalars(items))
            yield from (reference for tool in items if tool.pairs() for reference in self.in_tool(tool, agent))
        elif field == "model":
            yield from [Reference(name, self.models) for name in string_scalars([value])] or self.in_model(value)
        elif field in ("output_schema", "should_continue") and value:
            yield from self.in_import_path(value)
        elif field == "output_key" and isinstance(value, Scalar) and value.string:
            yield Reference(value, self.output_keys, is_secondary=True)
        elif field == "instructions" and isinstance(value, Scalar) and "{" in (value.string or ""):
            for start, _, name, _ in braces_in(value.value):
                if name:
                    yield Reference(value, self.output_keys, (start + 1, start + 1 + len(name)))
