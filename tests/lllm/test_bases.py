"""Mistakes in a config's `base` chain, and where the mistakes of a base are shown."""

import pytest

from support.lllm import config, desk

# A config in a subfolder of the root package, and one in the dependency.
BASES = """
    -- configs/shared/parent.yaml --
    global: {model_name: gpt-99}
    -- packages/tool_kit/configs/defaults.yaml --
    global: {model_name: gpt-99}
    """


@pytest.mark.parametrize(
    ("written", "suggestion", "phrase"),
    [
        ("shared/parnet", "shared/parent", "KeyError"),
        ("shared/parent.yaml", "shared/parent", "no extension"),
        ("./shared/parent", "shared/parent", "inside the configs folder"),
        ("configs/shared/parent", "shared/parent", "inside the configs folder"),
        ("parent", "shared/parent", "not from this file"),
        ("configs:shared/parent", "shared/parent", "needs a package in front"),
        ("defaults", "K:defaults", "root package only"),
        ("desk:defaults", "K:defaults", "The package `kit` has one"),
        ("tool_kit:defaults", "K:defaults", "not by its folder"),
        ("kit.config:defaults", "K.configs:defaults", "The section for a config is `configs`"),
    ],
)
def test_base_that_finds_nothing(check, written, suggestion, phrase):
    sample = check(config(f"base: ⟨error/unknown-base:{written}⟩", BASES))
    assert phrase in sample.message()
    assert sample.fix("Change to", "error/unknown-base") == {"configs/default.yaml": f"base: {suggestion}\n"}


@pytest.mark.parametrize("value", ["2025", "[a, b]", "yes"])
def test_base_that_is_no_text(check, value):
    check(config(f"base: ⟨error/wrong-type:{value}⟩"))


def test_base_in_a_format_that_is_not_read(check):
    sample = check(config("base: ⟨error/unknown-base:common⟩", "-- configs/common.json --\n{}"))
    assert "only `.yaml` and `.yml`" in sample.message()


def test_no_base_is_suggested_that_would_close_a_cycle(check):
    sample = check(config("base: ⟨error/unknown-base:fats⟩", "-- configs/fast.yaml --\nbase: default"))
    assert "Did you mean" not in sample.message()


def test_an_unknown_base_is_reported_alone(check):
    check(
        config("""
        base: ⟨error/unknown-base:gone⟩
        tactic_type: essay
        agent_configs:
          - name: writer
            tools: [tools:web/fetch]
            context_manager: {max_tokens: 9000}
        """)
    )


def test_every_config_in_a_cycle_gets_the_error_and_its_child_none(check):
    sample = check(
        desk("""
        -- configs/a.yaml --
        base: ⟨error/circular-base:desk:b⟩
        -- configs/b.yaml --
        base: ⟨error/circular-base:desk.configs:a⟩
        -- configs/child.yaml --
        base: a
        """)
    )
    assert "`a` → `b` → `a`" in sample.findings("configs/a.yaml")[0].message


def test_a_dependencys_bare_base_closes_a_cycle_through_the_root(check):
    others = """
        -- packages/tool_kit/configs/fast.yaml --
        base: default
        -- packages/tool_kit/configs/default.yaml --
        global: {}
        """
    sample = check(config("base: ⟨error/circular-base:K:fast⟩", others))
    assert "In `K:fast`, the bare name `default` means the root package" in sample.message()


@pytest.mark.parametrize(
    ("root_files", "mark"),
    [("", "error/unknown-base"), ("-- configs/defaults.yaml --\nglobal: {}\n", "warning/captured-by-root")],
)
def test_a_dependencys_bare_base_is_shown_on_the_roots_base_line(check, root_files, mark):
    others = "-- packages/tool_kit/configs/fast.yaml --\nbase: defaults\n"
    others += "-- packages/tool_kit/configs/defaults.yaml --\nglobal: {}\n"
    sample = check(config(f"base: ⟨{mark}:K:fast⟩", others + root_files))
    assert "`defaults`" in sample.message()


def test_a_dependencys_bare_prompt_is_lost(check):
    others = """
        -- packages/tool_kit/configs/team.yaml --
        agent_configs: [{name: scout, model_name: gpt-99, system_prompt_path: scout/system}]
        """
    assert "`scout/system`" in check(config("base: ⟨error/unknown-prompt:K:team⟩", others)).message()


def test_a_base_that_does_not_parse(project):
    broken = "-- configs/own.yaml --\nglobal: {\n-- packages/tool_kit/configs/theirs.yaml --\nglobal: {"
    assert project(config("base: own", broken)).rules("configs/default.yaml") == []
    assert project(config("base: K:theirs", broken)).rules("configs/default.yaml") == ["broken-base"]


def test_a_mistake_in_the_roots_own_base_is_shown_there_only(check):
    others = """
        -- configs/parent.yaml --
        agent_configs: [{name: a, model_name: gpt-99, system_prompt_path: ⟨error/unknown-prompt:nothing⟩}]
        """
    check(config("base: parent", others))
