"""Valid LLLM workspaces: the packages of packages.py, each with chains of configs that use their resources."""

from typing import NamedTuple

import yaml
from chance import chance, sample_between, some_of

from .packages import make_packages
from .resources import AGENT_NAMES

_MODELS = ("gpt-4o", "gpt-4o-mini", "claude-opus-4-6", "ollama/llama3:8b")
_INLINE_PROMPTS = ("Answer briefly.", "Write on {topic}.\nUse plain words.\n", 'Reply as {{"ok": true}} on {topic}.')
_CONFIG_NAMES = ("default", "base", "fast", "experiments/ablation", "experiments/v1.2", "vendor/A", "_shared")
_SKILLS = ("pdf", "house-tone", "skill_01abc", "https://example.com/skills/review/SKILL.md")
_SKILL_FILES = {
    ".agents/skills/pdf/SKILL.md": "---\ndescription: Read PDF files.\n---\nOpen it.\n",
    ".claude/skills/tone/SKILL.md": "---\nname: house-tone\ndescription: Our voice.\n---\nBe kind.\n",
}
# A key that is written as YAML's `<<`.
_MERGE_KEY = object()


def generate(random):
    """The files of a valid workspace."""
    files = dict(_SKILL_FILES)
    *dependencies, root = make_packages(random, files)
    for package in dependencies:
        names = sample_between(random, _CONFIG_NAMES, 1, 2)
        _ConfigWriter(random, files, package, is_root=False).write_configs(names)
    root_writer = _ConfigWriter(random, files, root, is_root=True)
    root_writer.write_configs(sample_between(random, _CONFIG_NAMES, 2, 4))
    if chance(random, 0.25):
        root_writer.write_incomplete_base_and_child()
    return files


class _ConfigSummary(NamedTuple):
    """What a child must know of a config: whether its `global` names a model, and which agents it needs and lists."""

    key: str
    has_model: bool = False
    needed_agents: tuple = ()
    has_agents: bool = False


class _Dumper(yaml.SafeDumper):
    """Indents lists under their keys, and writes `_MERGE_KEY`. Any other object that is used twice gets an anchor."""

    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data):
        return data is _MERGE_KEY or super().ignore_aliases(data)

    def represent_merge_key(self, _key):
        return self.represent_scalar("tag:yaml.org,2002:merge", "<<")


_Dumper.add_representer(object, _Dumper.represent_merge_key)


class _ConfigWriter:
    """Adds one package's configs to `files`."""

    def __init__(self, random, files, package, is_root):
        self.random = random
        self.files = files
        self.package = package
        self.is_root = is_root
        # The package itself is listed twice, so that it is chosen more often.
        self.visible_packages = [package, package, *package.loaded_packages]

    def write_configs(self, names):
        """Writes a complete config of each name. It may inherit from any that was written before it."""
        for name in names:
            values, summary = self._config(self.package.key("configs", name))
            self._write(name, values)
            self.package.configs.append(summary)

    def write_incomplete_base_and_child(self):
        """Writes a base that has no model, and may have no agents, with a child that supplies them."""
        tactic, needed_agents = self.random.choice(list(self.package.tactics.items()))
        base = {"tactic_type": tactic, "global": _settings(self.random, self.visible_packages)}
        child = {"base": self.package.key("configs", "team"), "global": {"model_name": self.random.choice(_MODELS)}}
        config_with_agents = self.random.choice((base, child))
        config_with_agents.update(self._agents(needed_agents, has_model=True))
        self._write("team", base)
        self._write("team_live", child)

    def _write(self, name, values):
        suffix = self.random.choice((".yaml", ".yaml", ".yml"))
        flow_style = self.random.choice((False, False, None))
        text = yaml.dump(values, Dumper=_Dumper, sort_keys=False, default_flow_style=flow_style, width=200)
        self.files[self.package.path("configs", name + suffix)] = text

    def _config(self, key):
        """The values of a new config, and its `_ConfigSummary`."""
        random = self.random
        values = {}
        parent = _ConfigSummary("")
        possible_parents = self._visible_configs()
        if possible_parents and chance(random, 0.7):
            package, parent = random.choice(possible_parents)
            values["base"] = self._url(package, "configs", parent.key)

        probability_of_agents = 0.5 if parent.has_agents else 0.85
        lists_agents = chance(random, probability_of_agents)
        has_model = parent.has_model or chance(random, 0.75)
        needed_agents = parent.needed_agents
        if lists_agents and chance(random, 0.55):
            package = random.choice(self.visible_packages)
            tactic, needed_agents = random.choice(list(package.tactics.items()))
            values["tactic_type"] = self._url(package, "tactics", tactic)
        values |= some_of(
            random, 0.08, invoker="LiteLLM", max_workers=8, invoker_config={"drop_params": True}, rounds=3
        )

        global_settings = _settings(random, self.visible_packages)
        if has_model and (not parent.has_model or chance(random, 0.5)):
            global_settings = {"model_name": random.choice(_MODELS), **global_settings}
        would_be_empty = not values and not lists_agents
        if global_settings or would_be_empty:
            values["global"] = global_settings
        if lists_agents:
            values |= self._agents(needed_agents, has_model=has_model)
        return values, _ConfigSummary(key, has_model, tuple(needed_agents), lists_agents or parent.has_agents)

    def _visible_configs(self):
        """Each config that a new one may inherit from, as (package, summary)."""
        configs = []
        for package in self.visible_packages:
            configs.extend((package, summary) for summary in package.configs)
        return configs

    def _agents(self, needed_agents, has_model):
        """`agent_configs`, after an `x-common` block if the agents merge one. `has_model` says if `global` has one."""
        random = self.random
        names = list(needed_agents)
        if not names or chance(random, 0.1):
            spare_names = sample_between(random, AGENT_NAMES, 1, 2)
            names += [name for name in spare_names if name not in needed_agents]
        common = None
        if chance(random, 0.25):
            common = {"model_name": random.choice(_MODELS), **_settings(random, self.visible_packages)}

        agents = []
        for name in names:
            agent = {"name": name}
            if common:
                agent[_MERGE_KEY] = common
            if not (has_model or common) or chance(random, 0.25):
                agent["model_name"] = random.choice(_MODELS)
            agent |= self._prompt_and_tools()
            agent |= _settings(random, self.visible_packages)
            agents.append(agent)
        random.shuffle(agents)
        if common:
            return {"x-common": common, "agent_configs": agents}
        return {"agent_configs": agents}

    def _prompt_and_tools(self):
        random = self.random
        if chance(random, 0.35):
            prompt_package = None
            prompt_tool_names = ()
            values = {"system_prompt": random.choice(_INLINE_PROMPTS)}
        else:
            prompt_package = random.choice(self.visible_packages)
            key, prompt_tool_names = random.choice(list(prompt_package.prompts.items()))
            values = {"system_prompt_path": self._url(prompt_package, "prompts", key)}
        if chance(random, 0.45):
            urls = self._tool_urls(prompt_package, prompt_tool_names)
            values["tools"] = urls
            if len(urls) == 1 and chance(random, 0.3):
                values["tools"] = urls[0]
        return values

    def _tool_urls(self, prompt_package, prompt_tool_names):
        """URLs of tools whose names differ from each other's, and from those that the agent's prompt brings."""
        random = self.random
        urls_by_name = {}
        for package in random.choices(self.visible_packages, k=random.randint(1, 3)):
            tool = random.choice(package.tools)
            spellings = self._spellings_of_tool(tool, package, prompt_package)
            if tool.name not in prompt_tool_names:
                urls_by_name[tool.name] = random.choice(spellings)
        urls = list(urls_by_name.values())
        if chance(random, 0.2):
            package = random.choice(self.visible_packages)
            urls.append(f"{self._name_for(package)}.proxies:{package.proxies[0]}")
        return urls

    def _spellings_of_tool(self, tool, package, prompt_package):
        """The URLs that reach a tool. `prompt_package` is None for an agent whose prompt is inline."""
        package_name = self._name_for(package)
        full_url = f"{package_name}.{tool.section}:{tool.key}"
        spellings = [full_url, full_url, f"{package_name}:{tool.key}"]
        if package is prompt_package:
            spellings += [tool.key, f"{tool.section}:{tool.key}"]
        elif prompt_package is None and self._may_use_bare_keys(package):
            spellings.append(tool.key)
        return spellings

    def _url(self, package, section, key):
        """One of the URLs that reach a config, a prompt or a tactic."""
        package_name = self._name_for(package)
        short_url = f"{package_name}:{key}"
        spellings = [short_url, short_url, f"{package_name}.{section}:{key}"]
        if self._may_use_bare_keys(package):
            spellings += [key] * 4
        return self.random.choice(spellings)

    def _may_use_bare_keys(self, package):
        """Whether a key needs no package name. Even a dependency's bare key would be looked up in the root."""
        return self.is_root and package is self.package

    def _name_for(self, package):
        """A package's name or, in the root, perhaps an alias."""
        # An alias is declared by whoever depends on a package, so the package itself cannot count on one.
        if self.is_root:
            return self.random.choice([package.name, *package.aliases])
        return package.name


def _settings(random, visible_packages):
    """Settings that may stand in `global` or in an agent, whatever else is merged with them."""
    choice = random.choice
    model_args = some_of(random, 0.5, temperature=choice((0, 0.2, 1.0)), max_tokens=choice((500, 20000)))
    model_args |= some_of(random, 0.15, stop=["END"], reasoning={choice(("effort", "summary")): "low"})
    settings = some_of(random, 0.45, model_args=model_args)
    settings |= some_of(random, 0.12, api_type=choice(("completion", "response")), max_exception_retry=choice((0, 5)))
    settings |= some_of(random, 0.12, max_interrupt_steps=choice((1, 8)), max_llm_recall=choice((0, 3)))
    settings |= some_of(random, 0.1, skills=choice(("*", "pdf", None, random.sample(_SKILLS, 2))))
    settings |= some_of(random, 0.12, proxy=_proxy(random, visible_packages), context_manager=_context_manager(random))
    settings |= some_of(random, 0.04, extra_settings={"team": "blue"}, top_p=choice((0.5, 0.9)), temperature=0.4)
    return settings


def _proxy(random, visible_packages):
    package = random.choice(visible_packages)
    proxy_count = random.choice((0, 1, 1))
    proxy = some_of(
        random,
        0.35,
        activate_proxies=package.proxies[:proxy_count],
        deploy_mode=random.choice((True, False)),
        cutoff_date=random.choice(("2024-06-30", "2025-01-01T12:00:00", None)),
        exec_env=random.choice(("interpreter", "jupyter", None)),
        max_output_chars=12000,
        truncation_indicator="(cut)",
        timeout=random.choice((30, 2.5)),
        prompt_template="Use these: {api_directory}",
    )
    if proxy:
        return proxy
    return random.choice((None, False, {}))


def _context_manager(random):
    manager = {"type": random.choice(("default", "default", "default", "none", None))}
    return manager | some_of(random, 0.6, max_tokens=random.choice((32000, None)))
