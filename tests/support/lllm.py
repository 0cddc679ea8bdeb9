"""A small LLLM package `desk`, with a dependency `kit` under the alias `K`, for tests to add their configs to."""

import re
import textwrap

LLLM_IMPORTS = "from lllm.runtimes.native import Function, NativeTactic, Prompt, Tactic, tool\n"

_DESK_FILES = {
    "lllm.toml": '[package]\nname = "desk"\n\n[dependencies]\npackages = ["./packages/tool_kit as K"]\n',
    "prompts/roles.py": """
        from lllm.runtimes.native import Prompt

        ⟨writer_prompt:writer⟩ = Prompt(path="writer", prompt="Write about {topic}.")
        """,
    "tools/web.py": """
        from lllm.runtimes.native import tool

        @tool("Fetch one page.")
        def ⟨fetch_function:fetch⟩(url: str) -> str: ...
        """,
    "tactics/flows.py": """
        from lllm.runtimes.native import NativeTactic, tactictool

        class ⟨essay_class:Essay⟩(NativeTactic):
            name = "essay"
            agent_group = ["⟨grouped_writer:writer⟩", "critic"]

            def call(self, task):
                return self.agents["writer"].respond()

            @tactictool("outline", description="Plan an essay.", config={})
            def ⟨outline_method:make_outline⟩(self, topic: str) -> str: ...

            @tactictool("polish", config={})
            def polish(self, text: str) -> str: ...
        """,
    "proxies/feeds.py": """
        from lllm.runtimes.native.proxies import BaseProxy, ProxyRegistrator

        @ProxyRegistrator(path="market", name="Market", description="Daily prices.")
        class ⟨market_class:Quotes⟩(BaseProxy): ...
        """,
    ".agents/skills/tone/SKILL.md": "---\nname: house-tone\ndescription: Our voice.\n---\nBe kind.\n",
    "packages/tool_kit/lllm.toml": '[package]\nname = "kit"\n',
    "packages/tool_kit/prompts/scout.py": """
        from lllm.runtimes.native import Prompt

        system = Prompt(path="system", prompt="Find three sources.")
        """,
    "packages/tool_kit/tools/search.py": """
        from lllm.runtimes.native import tool

        @tool(description="Search the archive.")
        def search(query: str) -> str: ...
        """,
}


def desk(text):
    """The marked files of `text`, and those of the package that it does not replace."""
    text = _dedented(text)
    replaced_names = re.findall(r"^-- (.+) --$", text, re.M)
    for name, body in _DESK_FILES.items():
        if name not in replaced_names:
            text += f"-- {name} --\n{_dedented(body)}"
    return text


def config(body, others=""):
    """The package with `body` as configs/default.yaml, and the marked files of `others`."""
    return desk(f"-- configs/default.yaml --\n{_dedented(body)}{_dedented(others)}")


def agent(lines, others=""):
    """The package with one agent `writer` that has these lines, and a model and a prompt unless they name one."""
    lines = _dedented(lines)
    if "model_name" not in lines:
        lines += "model_name: gpt-99\n"
    if "system_prompt" not in lines:
        lines += "system_prompt: Write.\n"
    settings = textwrap.indent(lines, "    ")
    return config(f"agent_configs:\n  - name: writer\n{settings}", others)


def module(name, source):
    """A marked Python file that imports LLLM's usual names and goes on with `source`."""
    return f"-- {name} --\n{LLLM_IMPORTS}{textwrap.dedent(source)}\n"


def _dedented(text):
    """The text without its indentation and the blank lines around it. Unless empty, it ends in one line break."""
    text = textwrap.dedent(text).strip("\n")
    if not text:
        return ""
    return f"{text}\n"


# The package with the chain `cheap` → `default` → `K:defaults`, and a mark on each kind of reference.
BASE_CHAIN = desk("""
    -- packages/tool_kit/configs/defaults.yaml --
    global:
      ⟨first_model:model_name⟩: gpt-99
      model_args: {temperature: 0.1, top_p: 0.9}
    -- configs/default.yaml --
    base: ⟨by_alias:K:defaults⟩
    tactic_type: ⟨tactic:essay⟩
    global:
      ⟨second_model:model_name⟩: o9
      tools: [⟨tool:desk.tools:web/fetch⟩, ⟨method:desk.tactics:essay#outline⟩]
    agent_configs:
      - name: ⟨writer:writer⟩
        system_prompt_path: ⟨prompt:roles/writer⟩
        model_args: {temperature: 0.7}
        skills: ⟨skill:house-tone⟩
        proxy: {activate_proxies: [⟨proxy:market⟩]}
      - name: critic
        system_prompt: Judge.
        tools: []
    -- configs/cheap.yaml --
    base: ⟨base:default⟩
    global:
      ⟨third_model:model_name⟩: gpt-99-mini
      model_args: {temperature: 0.3}
    -- configs/other.yaml --
    base: "⟨by_name:kit.configs:defaults⟩"
    """)
