"""A small LLLM package `desk`, with a dependency `kit` under the alias `K`, for tests to add their configs to."""

import re
import textwrap

_FILES = {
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

            @tactictool("outline", description="Plan an essay.", config="default")
            def ⟨outline_method:make_outline⟩(self, topic: str) -> str: ...

            @tactictool("polish", config="default")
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
    text = _flush(text)
    given = re.findall(r"^-- (.+) --$", text, re.M)
    return text + "".join(f"-- {name} --\n{_flush(body)}" for name, body in _FILES.items() if name not in given)


def config(body, others=""):
    """The package with `body` as configs/default.yaml."""
    return desk(f"-- configs/default.yaml --\n{_flush(body)}{_flush(others)}")


def agent(lines, others=""):
    """The package with one agent `writer` that has these lines, and a model and a prompt unless they name one."""
    lines = _flush(lines)
    lines += "" if "model_name" in lines else "model_name: gpt-4o\n"
    lines += "" if "system_prompt" in lines else "system_prompt: Write.\n"
    return config(f"agent_configs:\n  - name: writer\n{textwrap.indent(lines, '    ')}", others)


def _flush(text):
    text = textwrap.dedent(text).strip("\n")
    return f"{text}\n" if text else ""
