"""Generated LLLM packages, short of their configs: manifests, and the Python that defines their resources."""

import json
import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

AGENT_NAMES = ("writer", "critic", "planner", "scout", "fact-checker", "lead_editor")
NATIVE = "lllm.runtimes.native"
_PROMPT_TEXTS = ("Be brief.", "Write about {topic}.", 'Reply as {{"score": 1}} on {topic}.', "Cite every source.")
_OTHER_FOLDERS = {"configs": "conf", "prompts": "src/texts", "tools": "kit", "tactics": "flows", "proxies": "apis"}


class Tool(NamedTuple):
    """`name` is what the model sees, which no two tools of one agent may share."""

    section: str
    key: str
    name: str


@dataclass
class Package:
    """`labels` are the names that it goes by, and `sees` the packages that it loads when it is the root."""

    name: str
    folder: str
    labels: list
    sees: list = field(default_factory=list)
    mounts: dict = field(default_factory=dict)
    prompts: dict = field(default_factory=dict)
    tools: list = field(default_factory=list)
    tactics: dict = field(default_factory=dict)
    proxies: list = field(default_factory=list)
    configs: list = field(default_factory=list)

    def path(self, section, name):
        return posixpath.join(self.folder, self.mounts[section][0], name)

    def key(self, section, name):
        return posixpath.join(self.mounts[section][1], name)


def make_packages(random, files):
    """The root package last, and each after those that it depends on."""
    house = Package("house", "packages/house_style", ["house"])
    kit = Package("search-kit", "packages/search_kit", ["search-kit"])
    dropped = Package("extras", "lllm_packages/extras_v2", ["extras"])
    root = Package(name := random.choice(("newsroom", "my_system", "desk2")), "", [name])
    others = [package for package in (house, kit, dropped) if random.random() < 0.4]
    needs = {kit.name: [house] if house in others and random.random() < 0.6 else []}
    needs[root.name] = [
        one for one in others if one is not dropped and (one not in needs[kit.name] or kit not in others)
    ]
    root.sees, kit.sees = others, needs[kit.name]
    for package in (*others, root):
        manifest = _manifest(random, package, needs.get(package.name, []))
        file_name = (
            "lllm.toml" if package is dropped else random.choice(("lllm.toml",) * 6 + (".lllm.toml", "LLLM.toml"))
        )
        files[posixpath.join(package.folder, file_name)] = manifest
        for write in (_write_prompts, _write_tools, _write_tactics, _write_proxies):
            write(random, package, files)
    return [*others, root]


def _manifest(random, package, dependencies):
    tables = [f'[package]\nname = "{package.name}"\nversion = "0.1.0"\n']
    if dependencies:
        items = [_dependency_item(random, package, dependency) for dependency in dependencies]
        tables.append(f"[dependencies]\npackages = {_array(random, items)}\n")
    for section, other_folder in _OTHER_FOLDERS.items():
        package.mounts[section] = section, ""
        if random.random() < 0.35:
            folder, prefix = random.choice((section, other_folder)), random.choice(("", "", "v1", "team/a"))
            package.mounts[section] = folder, prefix
            written = random.choice((folder, f"{folder}/", f"./{folder}"))
            item = _item(random, written, prefix, "under", ("prefix", "under"))
            tables.append(f"[{section}]\npaths = {_array(random, [item])}\n")
    if random.random() < 0.1:
        tables.append('[schemas]\npaths = []\nowner = "data team"\n')
    return "\n".join(tables)


def _dependency_item(random, package, dependency):
    alias = random.choice(("", dependency.name[0].upper(), f"{dependency.name[:3]}_lib"))
    dependency.labels += [alias] if alias else []
    return _item(random, posixpath.relpath(dependency.folder, package.folder or "."), alias, "as", ("alias", "as"))


def _item(random, path, label, word, keys):
    if random.random() < 0.7:
        return json.dumps(f"{path} {word} {label}" if label else path)
    return f'{{ path = "{path}", {random.choice(keys)} = "{label}" }}' if label else f'{{ path = "{path}" }}'


def _array(random, items):
    return f"[{', '.join(items)}]" if random.random() < 0.6 else "[\n" + "".join(f"  {one},\n" for one in items) + "]"


def _write_prompts(random, package, files):
    """`package.prompts` maps each key to the names of the tools that its prompt brings."""
    for stem in random.sample(("system", "research/roles", "desk", "_drafts/early"), random.randint(1, 2)):
        header, maker = random.choice(
            (
                (f"from {NATIVE} import Prompt, tool", "Prompt"),
                (f"from {NATIVE}.core.prompt import Prompt as P, tool", "P"),
                (f"from {NATIVE} import core, tool", "core.Prompt"),
            )
        )
        lines = [header, "", 'ROLE = "lead"', f'plain = {maker}(path="main", prompt={random.choice(_PROMPT_TEXTS)!r})']
        paths = {"main": ()}
        for path, tools, source in random.sample(_prompt_forms(maker), 2):
            paths[path] = tools
            lines.append(source)
        files[package.path("prompts", f"{stem}.py")] = "\n".join(lines) + "\n"
        package.prompts |= {package.key("prompts", f"{stem}/{path}"): tools for path, tools in paths.items()}


def _prompt_forms(maker):
    with_tool = '@tool("Tell the time.")\ndef clock() -> str:\n    return "noon"\n\n\n'
    return [
        ("terse", (), 'short = plain.extend(path="terse", prompt="Say less.")'),
        ("system/analyzer", (), f'_hidden = {maker}(path="system/analyzer", prompt="Analyse it.")'),
        ("lead/system", (), f'lead = {maker}(path=f"{{ROLE}}/system", prompt="Lead " + "the team.")'),
        ("timed", ("clock",), f'{with_tool}timed = {maker}(path="timed", prompt="Hurry.", function_list=[clock])'),
    ]


def _write_tools(random, package, files):
    forms = [
        (
            "search",
            "search",
            "search",
            '@tool(description="Search.")\ndef search(query: str) -> str:\n    return query',
        ),
        ("web", "web/fetch", "fetch", '@tool("Fetch a page.")\ndef fetch(url: str) -> str:\n    return url'),
        ("time/now", "time/now/clock", "clock", '@tool(name="clock")\ndef read_clock() -> str:\n    return "noon"'),
        (
            "sums",
            "sums/add",
            "add",
            'def _add(a: int):\n    return a\n\n\nadd = Function.from_callable(_add, name="add")',
        ),
    ]
    for stem, key, name, source in random.sample(forms, random.randint(1, 3)):
        files[package.path("tools", f"{stem}.py")] = f"from {NATIVE} import Function, tool\n\n\n{source}\n"
        package.tools.append(Tool("tools", package.key("tools", key), name))


def _write_tactics(random, package, files):
    """`package.tactics` maps each key to the agents that its tactic needs."""
    for name in random.sample(("review", "essay", "deep_dive"), random.randint(1, 2)):
        key, group = package.key("tactics", name), random.sample(AGENT_NAMES, random.randint(1, 3))
        is_call_a_tool, has_second_tool = random.random() < 0.5, random.random() < 0.5
        lines = [
            f"from {NATIVE} import NativeTactic, tactictool\n\n",
            "class Shared(NativeTactic):",
            f"    agent_group = {random.choice((list, tuple))(group)!r}\n",
            *([f'    @tactictool("run_{name}", config="default")'] if is_call_a_tool else []),
            "    def call(self, task: str) -> str:\n        return task\n\n",
            f'class Main(Shared):\n    name = "{name}"\n',
        ]
        if is_call_a_tool:
            package.tools += [Tool("tactics", key + end, f"run_{name}") for end in ("", "#root", f"#run_{name}")]
        if has_second_tool:
            lines.append(f'    @tactictool(name="sum_{name}", description="Shorten.", config="default")')
            lines.append("    def shorten(self, text: str) -> str:\n        return text\n")
            endings = [f"#sum_{name}", "#shorten", *([] if is_call_a_tool else [""])]
            package.tools += [Tool("tactics", key + end, f"sum_{name}") for end in endings]
        files[package.path("tactics", random.choice((f"{name}.py", f"all/{name}_flow.py")))] = "\n".join(lines)
        package.tactics[key] = group


def _write_proxies(random, package, files):
    is_registered = random.random() < 0.7
    decorator = '@ProxyRegistrator(path="market", name="Market", description="Prices.")\n' if is_registered else ""
    header = f"from {NATIVE}.proxies import BaseProxy, ProxyRegistrator\n\n\n"
    files[package.path("proxies", "feeds.py")] = f"{header}{decorator}class Quotes(BaseProxy):\n    pass\n"
    package.proxies.append(package.key("proxies", "market" if is_registered else "feeds/Quotes"))
