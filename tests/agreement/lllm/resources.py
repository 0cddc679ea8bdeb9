"""The Python that defines a generated package's prompts, tools, tactics and proxies."""

from typing import NamedTuple

from chance import chance, sample_between

AGENT_NAMES = ("writer", "critic", "planner", "scout", "fact-checker", "lead_editor")


class Tool(NamedTuple):
    """A tool that a config can name. `name` is what the model sees, which no two tools of one agent may share."""

    section: str
    key: str
    name: str


class _PromptDefinition(NamedTuple):
    path: str
    source: str
    tool_names: tuple = ()


class _ToolDefinition(NamedTuple):
    module: str
    key: str
    name: str
    source: str


_NATIVE = "lllm.runtimes.native"
_PROMPT_TEXTS = ("Be brief.", "Write about {topic}.", 'Reply as {{"score": 1}} on {topic}.', "Cite every source.")
# The ways in which a module may name the `Prompt` class, each with the import that it needs.
_PROMPT_IMPORTS = {
    "Prompt": f"from {_NATIVE} import Prompt, tool",
    "P": f"from {_NATIVE}.core.prompt import Prompt as P, tool",
    "core.Prompt": f"from {_NATIVE} import core, tool",
}
_TOOL_DEFINITIONS = (
    _ToolDefinition(
        module="search",
        key="search",
        name="search",
        source='@tool(description="Search.")\ndef search(query: str) -> str:\n    return query',
    ),
    _ToolDefinition(
        module="web",
        key="web/fetch",
        name="fetch",
        source='@tool("Fetch a page.")\ndef fetch(url: str) -> str:\n    return url',
    ),
    _ToolDefinition(
        module="time/now",
        key="time/now/clock",
        name="clock",
        source='@tool(name="clock")\ndef read_clock() -> str:\n    return "noon"',
    ),
    _ToolDefinition(
        module="sums",
        key="sums/add",
        name="add",
        source='def _add(a: int):\n    return a\n\n\nadd = Function.from_callable(_add, name="add")',
    ),
)


def write_resources(random, package, files):
    """Adds a package's Python modules to `files`, and records in the package what they define."""
    for module in sample_between(random, ("system", "research/roles", "desk", "_drafts/early"), 1, 2):
        _write_prompt_module(random, package, files, module)
    for definition in sample_between(random, _TOOL_DEFINITIONS, 1, 3):
        _write_tool(package, files, definition)
    for name in sample_between(random, ("review", "essay", "deep_dive"), 1, 2):
        _write_tactic(random, package, files, name)
    _write_proxy(random, package, files)


def _write_prompt_module(random, package, files, module):
    prompt_class = random.choice(list(_PROMPT_IMPORTS))
    text = random.choice(_PROMPT_TEXTS)
    definitions = [_PromptDefinition("main", f'plain = {prompt_class}(path="main", prompt={text!r})')]
    definitions += random.sample(_further_prompts(prompt_class), 2)
    lines = [_PROMPT_IMPORTS[prompt_class], "", 'ROLE = "lead"']
    for definition in definitions:
        lines.append(definition.source)
        key = package.key("prompts", f"{module}/{definition.path}")
        package.prompts[key] = definition.tool_names
    files[package.path("prompts", f"{module}.py")] = "\n".join(lines) + "\n"


def _further_prompts(prompt_class):
    """Prompts that are harder to find: an extended one, a private one, one with a computed path, one with a tool."""
    clock = '@tool("Tell the time.")\ndef clock() -> str:\n    return "noon"\n\n\n'
    timed = f'timed = {prompt_class}(path="timed", prompt="Hurry.", function_list=[clock])'
    return [
        _PromptDefinition("terse", 'short = plain.extend(path="terse", prompt="Say less.")'),
        _PromptDefinition("system/analyzer", f'_hidden = {prompt_class}(path="system/analyzer", prompt="Analyse it.")'),
        _PromptDefinition(
            "lead/system", f'lead = {prompt_class}(path=f"{{ROLE}}/system", prompt="Lead " + "the team.")'
        ),
        _PromptDefinition("timed", clock + timed, tool_names=("clock",)),
    ]


def _write_tool(package, files, definition):
    path = package.path("tools", f"{definition.module}.py")
    files[path] = f"from {_NATIVE} import Function, tool\n\n\n{definition.source}\n"
    package.tools.append(Tool("tools", package.key("tools", definition.key), definition.name))


def _write_tactic(random, package, files, name):
    """Writes a tactic that inherits its agent group. Its `call`, and a second method, may each be a tool."""
    key = package.key("tactics", name)
    agent_group = sample_between(random, AGENT_NAMES, 1, 3)
    is_call_a_tool = chance(random, 0.5)
    has_second_tool = chance(random, 0.5)
    group_type = random.choice((list, tuple))
    lines = [
        f"from {_NATIVE} import NativeTactic, tactictool\n\n",
        "class Shared(NativeTactic):",
        f"    agent_group = {group_type(agent_group)!r}\n",
    ]
    if is_call_a_tool:
        lines.append(f'    @tactictool("run_{name}", config="default")')
        for selector in ("", "#root", f"#run_{name}"):
            package.tools.append(Tool("tactics", key + selector, f"run_{name}"))
    lines.append("    def call(self, task: str) -> str:\n        return task\n\n")
    lines.append(f'class Main(Shared):\n    name = "{name}"\n')
    if has_second_tool:
        lines.append(f'    @tactictool(name="sum_{name}", description="Shorten.", config="default")')
        lines.append("    def shorten(self, text: str) -> str:\n        return text\n")
        selectors = [f"#sum_{name}", "#shorten"]
        if not is_call_a_tool:
            # A tactic's only tool needs no selector.
            selectors.append("")
        for selector in selectors:
            package.tools.append(Tool("tactics", key + selector, f"sum_{name}"))
    file_name = random.choice((f"{name}.py", f"all/{name}_flow.py"))
    files[package.path("tactics", file_name)] = "\n".join(lines)
    package.tactics[key] = agent_group


def _write_proxy(random, package, files):
    source = f"from {_NATIVE}.proxies import BaseProxy, ProxyRegistrator\n\n\n"
    name = "feeds/Quotes"
    if chance(random, 0.7):
        source += '@ProxyRegistrator(path="market", name="Market", description="Prices.")\n'
        name = "market"
    source += "class Quotes(BaseProxy):\n    pass\n"
    files[package.path("proxies", "feeds.py")] = source
    package.proxies.append(package.key("proxies", name))
