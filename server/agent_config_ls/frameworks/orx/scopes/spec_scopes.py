"""All the scopes of one spec."""

from __future__ import annotations

from functools import partial

from agent_config_ls.model.findings import ERROR
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.model.symbols import KeyScope

from ..catalog import COMPOSER_RAISES
from ..locate import Project
from ..resolve.spec import Spec
from ..resolve.tool_names import ToolNames
from .hovers import describe_agent, describe_model, describe_skill, describe_tool
from .output_keys import OutputKeyScope
from .registries import BuiltInToolScope, CustomTypeScope, ProviderScope
from .sections import AgentScope, SectionScope
from .skill_folders import SkillFolderScope


class SpecScopes:
    """A scope for each kind of name in a spec, with the spec and the project that they look into."""

    def __init__(self, project: Project, spec: Spec) -> None:
        self.project = project
        self.spec = spec
        self.tool_names = ToolNames(project, spec)

        self.agents = AgentScope(spec, partial(describe_agent, self.tool_names))
        self.tools = SectionScope("tool", "unknown-tool", spec.tools, partial(describe_tool, self.tool_names))
        self.skills = SectionScope("skill", "unknown-skill", spec.skills, describe_skill)
        self.models = SectionScope("model", "unknown-model", spec.models, describe_model)
        self.by_section: dict[str, KeyScope] = {
            "agents": self.agents,
            "tools": self.tools,
            "skills": self.skills,
            "models": self.models,
        }

        self.output_keys = OutputKeyScope(spec)
        self.skill_folders = SkillFolderScope(project.files, project.search_folders)
        self.imports = ImportPaths(project.files, project.search_folders, ERROR, COMPOSER_RAISES)
        self.providers = ProviderScope(project)
        self.built_in_tools = BuiltInToolScope(project)
        self.custom_types = CustomTypeScope(project)
