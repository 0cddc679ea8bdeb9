"""Every way to write an item of an agent's `tools`."""

import pytest

from support.lllm import agent

# Tactics with each kind of tool method. `search` shares its name with the dependency's tool.
TACTICS = """
    -- tactics/review.py --
    from lllm.runtimes.native import Tactic, tactictool

    class Review(Tactic):
        name = "search"

        @tactictool("review", config="default")
        def call(self, text: str) -> str: ...

        @tactictool("unbound")
        def lacks_config(self) -> str: ...

        @tactictool("nulled", config=None)
        def has_null_config(self) -> str: ...

    class Strict(Review):
        name = "strict"

    class Plain(Tactic):
        name = "plain"

        def call(self, text: str) -> str: ...
    """


@pytest.mark.parametrize(
    "item",
    [
        "desk.tools:web/fetch",
        "desk:web/fetch",
        "web/fetch",
        "K.tools:search",
        "kit:search",
        "desk.proxies:market",
        "desk.tactics:essay#outline",
        "desk.tactics:essay#make_outline",
        "essay#polish",
        "desk.tactics:strict",
        "desk.tactics:strict#root",
    ],
)
def test_item_that_works(project, item):
    assert project(agent(f"tools: {item}", TACTICS)).findings() == []


@pytest.mark.parametrize("item", ["search", "tools:search", "tool:search", "web/fetch"])
def test_short_item_starts_at_the_prompts_package_and_then_at_the_root(project, item):
    assert project(agent(f"system_prompt_path: K:scout/system\ntools: {item}")).findings() == []


@pytest.mark.parametrize(
    ("item", "suggestion", "phrase"),
    [
        ("desk.tools:fetch", "desk.tools:web/fetch", "name of its Python file"),
        ("search", "K.tools:search", "root package only"),
        ("desk:market", "desk.proxies:market", "only by its full URL"),
        ("market", "desk.proxies:market", "only by its full URL"),
        ("tools:web/fetch", "desk.tools:web/fetch", "an inline prompt has none"),
        ("desk.tool:web/fetch", "desk.tools:web/fetch", "is `tools`"),
        ("desk.tactics:esay#polish", "desk.tactics:essay#polish", "first turn"),
    ],
)
def test_item_that_finds_nothing(check, item, suggestion, phrase):
    message = check(agent(f"tools: ⟨error/unknown-tool:{item}⟩")).message()
    assert phrase in message
    assert message.endswith(f"Did you mean `{suggestion}`?")


@pytest.mark.parametrize(
    ("item", "phrase"),
    [
        ("⟨error/unusable-tool:desk.tactics:essay⟩", "`#outline` or `#polish`"),
        ("desk.tactics:essay⟨error/unusable-tool:#⟩", "`#outline` or `#polish`"),
        ("desk:essay⟨error/unusable-tool:#outlin⟩", "Did you mean `desk:essay#outline`?"),
        ("desk.tactics:essay⟨error/unusable-tool:#root⟩", "has no tool `root`"),
        ("desk.tactics:strict⟨error/unusable-tool:#unbound⟩", "no `config=`"),
        ("desk.tactics:strict⟨error/unusable-tool:#nulled⟩", "no `config=`"),
        ("⟨error/unusable-tool:desk.tactics:plain⟩", "no `@tactictool`"),
        ("desk.tools:web/fetch⟨error/unusable-tool:#run⟩", "takes no `#`"),
        ("desk.proxies:market⟨error/unusable-tool:#run⟩", "takes no `#`"),
    ],
)
def test_item_that_cannot_be_used(check, item, phrase):
    assert phrase in check(agent(f"tools: {item}", TACTICS)).message()


def test_item_with_only_a_section_never_falls_back_on_the_root(check):
    sample = check(agent("system_prompt_path: K:scout/system\ntools: ⟨error/unknown-tool:tools:web/fetch⟩"))
    assert "only in the prompt's package, `kit`" in sample.message()


def test_name_that_is_both_a_tool_and_a_tactic(check):
    sample = check(agent("system_prompt_path: K:scout/system\ntools: ⟨error/unusable-tool:search⟩", TACTICS))
    assert "`K.tools:search` or `desk.tactics:search`" in sample.message()


@pytest.mark.parametrize(
    "items",
    [
        "[K.tools:search, ⟨error/duplicate-tool:kit:search⟩]",
        "[essay#outline, ⟨error/duplicate-tool:essay#make_outline⟩]",
        "[desk.proxies:market, desk.proxies:market]",
        "[⟨error/wrong-type:{desk.tools: search}⟩]",
    ],
)
def test_lists_of_items(check, items):
    check(agent(f"tools: {items}"))


@pytest.mark.parametrize("listed", ["fetch", '"desk.tools:web/fetch"'])
def test_tool_that_the_prompt_already_has(check, listed):
    others = f"""
        -- prompts/surfer.py --
        from lllm.runtimes.native import Prompt
        from tools.web import fetch
        system = Prompt(path="system", prompt="Surf.", function_list=[{listed}])
        """
    sample = check(agent("system_prompt_path: surfer/system\ntools: ⟨error/duplicate-tool:web/fetch⟩", others))
    assert "`function_list`" in sample.message()
