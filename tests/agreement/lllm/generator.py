"""Valid LLLM workspaces: the packages of packages_lllm.py, each with chains of configs that use their resources."""

from typing import NamedTuple

import yaml

from .packages import AGENT_NAMES, make_packages

_MODELS = ("gpt-4o", "gpt-4o-mini", "claude-opus-4-6", "ollama/llama3:8b")
_INLINE_PROMPTS = ("Answer briefly.", "Write on {topic}.\nUse plain words.\n", 'Reply as {{"ok": true}} on {topic}.')
_CONFIG_NAMES = ("default", "base", "fast", "experiments/ablation", "experiments/v1.2", "vendor/A", "_shared")
_SKILLS = ("pdf", "house-tone", "skill_01abc", "https://example.com/skills/review/SKILL.md")
_MERGE_KEY = object()


class Config(NamedTuple):
    """What an heir must know of a config: whether its `global` names a model, and which agents it needs and lists."""

    key: str
    has_model: bool = False
    needed: tuple = ()
    has_agents: bool = False


class Dumper(yaml.SafeDumper):
    """An object that is used twice gets an anchor."""

    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data):
        return data is _MERGE_KEY or super().ignore_aliases(data)


Dumper.add_representer(object, lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:merge", "<<"))


def generate(random):
    files = {
        ".agents/skills/pdf/SKILL.md": "---\ndescription: Read PDF files.\n---\nOpen it.\n",
        ".claude/skills/tone/SKILL.md": "---\nname: house-tone\ndescription: Our voice.\n---\nBe kind.\n",
    }
    *others, root = make_packages(random, files)
    for package in (*others, root):
        author = Author(random, package, is_root=package is root)
        for name in random.sample(_CONFIG_NAMES, random.randint(2, 4) if package is root else random.randint(1, 2)):
            values, config = author.config(package.key("configs", name))
            files |= _written(random, package, name, values)
            package.configs.append(config)
    if random.random() < 0.25:
        for name, values in author.incomplete_base_and_heir().items():
            files |= _written(random, root, name, values)
    return files


def _written(random, package, name, values):
    path = package.path("configs", name + random.choice((".yaml", ".yaml", ".yml")))
    flow = random.choice((False, False, None))
    return {path: yaml.dump(values, Dumper=Dumper, sort_keys=False, default_flow_style=flow, width=200)}


class Author:
    """Writes one package's configs. Only the root uses bare names, as a dependency's would land in the root."""

    def __init__(self, random, package, is_root):
        self.random, self.package, self.is_root = random, package, is_root
        self.visible = [package, package, *package.sees]

    def config(self, key):
        values, parent = {}, Config("")
        parents = [(package, config) for package in self.visible for config in package.configs]
        if parents and self.chance(0.7):
            package, parent = self.random.choice(parents)
            values["base"] = self.url(package, "configs", parent.key)
        lists_agents = self.chance(0.5 if parent.has_agents else 0.85)
        needed, has_model = parent.needed, parent.has_model or self.chance(0.75)
        if lists_agents and self.chance(0.55):
            package = self.random.choice(self.visible)
            tactic, needed = self.random.choice(list(package.tactics.items()))
            values["tactic_type"] = self.url(package, "tactics", tactic)
        values |= self.some(0.08, invoker="LiteLLM", max_workers=8, invoker_config={"drop_params": True}, rounds=3)
        shared = self.settings()
        if has_model and (not parent.has_model or self.chance(0.5)):
            shared = {"model_name": self.random.choice(_MODELS), **shared}
        if shared or not (values or lists_agents):
            values["global"] = shared
        if lists_agents:
            values |= self.agents(needed, has_model)
        return values, Config(key, has_model, tuple(needed), lists_agents or parent.has_agents)

    def incomplete_base_and_heir(self):
        tactic, needed = self.random.choice(list(self.package.tactics.items()))
        team = {"tactic_type": tactic, "global": self.settings()}
        heir = {"base": self.package.key("configs", "team"), "global": {"model_name": self.random.choice(_MODELS)}}
        self.random.choice((team, heir)).update(self.agents(needed, has_model=True))
        return {"team": team, "team_live": heir}

    def agents(self, needed, has_model):
        spare = self.random.sample(AGENT_NAMES, self.random.randint(1, 2)) if not needed or self.chance(0.1) else []
        common = {"model_name": self.random.choice(_MODELS), **self.settings()} if self.chance(0.25) else None
        entries = []
        for name in dict.fromkeys([*needed, *spare]):
            entry = {"name": name, **({_MERGE_KEY: common} if common else {})}
            if not (has_model or common) or self.chance(0.25):
                entry["model_name"] = self.random.choice(_MODELS)
            entries.append(entry | self.prompt_and_tools() | self.settings())
        self.random.shuffle(entries)
        return {**({"x-common": common} if common else {}), "agent_configs": entries}

    def prompt_and_tools(self):
        if self.chance(0.35):
            values, home, taken = {"system_prompt": self.random.choice(_INLINE_PROMPTS)}, None, ()
        else:
            home = self.random.choice(self.visible)
            key, taken = self.random.choice(list(home.prompts.items()))
            values = {"system_prompt_path": self.url(home, "prompts", key)}
        if self.chance(0.45):
            tools = self.tools(home, taken)
            values["tools"] = tools[0] if len(tools) == 1 and self.chance(0.3) else tools
        return values

    def tools(self, home, taken):
        urls = {}
        for package in self.random.choices(self.visible, k=self.random.randint(1, 3)):
            tool, label = self.random.choice(package.tools), self.label(package)
            spellings = [f"{label}.{tool.section}:{tool.key}"] * 2 + [f"{label}:{tool.key}"]
            if package is home:
                spellings += [tool.key, f"{tool.section}:{tool.key}"]
            elif home is None and self.is_root and package is self.package:
                spellings.append(tool.key)
            if tool.name not in taken:
                urls[tool.name] = self.random.choice(spellings)
        if self.chance(0.2):
            package = self.random.choice(self.visible)
            urls["proxy"] = f"{self.label(package)}.proxies:{package.proxies[0]}"
        return list(urls.values())

    def settings(self):
        """Those that may stand in `global` or in an agent, whatever else is merged with them."""
        choice = self.random.choice
        arguments = self.some(0.5, temperature=choice((0, 0.2, 1.0)), max_tokens=choice((500, 20000)))
        arguments |= self.some(0.15, stop=["END"], reasoning={choice(("effort", "summary")): "low"})
        return {
            **self.some(0.45, model_args=arguments),
            **self.some(0.12, api_type=choice(("completion", "response")), max_exception_retry=choice((0, 5))),
            **self.some(0.12, max_interrupt_steps=choice((1, 8)), max_llm_recall=choice((0, 3))),
            **self.some(0.1, skills=choice(("*", "pdf", None, self.random.sample(_SKILLS, 2)))),
            **self.some(0.12, proxy=self.proxy(), context_manager=self.context_manager()),
            **self.some(0.04, extra_settings={"team": "blue"}, top_p=choice((0.5, 0.9)), temperature=0.4),
        }

    def proxy(self):
        choice = self.random.choice
        return self.some(
            0.35,
            activate_proxies=self.random.choice(self.visible).proxies[: choice((0, 1, 1))],
            deploy_mode=choice((True, False)),
            cutoff_date=choice(("2024-06-30", "2025-01-01T12:00:00", None)),
            exec_env=choice(("interpreter", "jupyter", None)),
            max_output_chars=12000,
            truncation_indicator="(cut)",
            timeout=choice((30, 2.5)),
            prompt_template="Use these: {api_directory}",
        ) or choice((None, False, {}))

    def context_manager(self):
        kind = self.random.choice(("default", "default", "default", "none", None))
        return {"type": kind, **self.some(0.6, max_tokens=self.random.choice((32000, None)))}

    def url(self, package, section, key):
        label = self.label(package)
        bare = [key] * 4 if self.is_root and package is self.package else []
        return self.random.choice([f"{label}:{key}", f"{label}:{key}", f"{label}.{section}:{key}", *bare])

    def label(self, package):
        """An alias is declared by whoever depends on a package, so the package itself cannot count on one."""
        return self.random.choice(package.labels) if self.is_root else package.name

    def some(self, probability, **values):
        return {key: value for key, value in values.items() if self.chance(probability)}

    def chance(self, probability):
        return self.random.random() < probability
