"""The fixes for a missing folder, a missing prompt, a Markdown prompt, and settings in the wrong place."""

import pytest

from support.lllm import agent, config, desk

DEFAULT = "configs/default.yaml"


def fixed(sample, title):
    """The texts after a fix, which must leave nothing but a placeholder to fill in."""
    texts = sample.fix(title)
    sample.write(texts)
    assert set(sample.rules()) <= {"unfilled-placeholder"}
    return texts


def test_creating_a_missing_folder(project):
    sample = project('-- lllm.toml --\n[prompts]\npaths = ["⟨:src/texts⟩ under a"]\n')
    assert fixed(sample, "Create the folder `src/texts`") == {"src/texts/.gitkeep": ""}


def test_creating_a_missing_dependency(project):
    sample = project('-- lllm.toml --\n[dependencies]\npackages = ["⟨:./kit⟩"]\n')
    assert fixed(sample, "Create the package") == {"kit/lllm.toml": '[package]\nname = "kit"\n'}


@pytest.mark.parametrize("path", ["../outside", "texts/*", "lllm.toml/a"])
def test_no_folder_is_created_where_none_belongs(project, path):
    sample = project(f'-- lllm.toml --\n[prompts]\npaths = ["⟨:{path}⟩"]\n')
    assert sample.rules() == ["missing-path"]
    assert not any("Create" in title for title in sample.actions())


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    ("key", "file", "line"),
    [
        ("roles/critic", "prompts/roles.py", 'critic = Prompt(path="critic", prompt="Describe the task.")'),
        ("desk:team/judge/main", "prompts/team/judge.py", 'main = Prompt(path="main", prompt="Describe the task.")'),
        ("judge", "prompts/judge.py", 'system = Prompt(path="system", prompt="Describe the task.")'),
        ("empty/class", "prompts/empty.py", 'prompt_class = Prompt(path="class", prompt="Describe the task.")'),
    ],
)
def test_creating_a_missing_prompt(project, key, file, line, crlf):
    sample = project(agent(f"system_prompt_path: ⟨:{key}⟩", "-- prompts/empty.py --\nimport os"), crlf=crlf)
    assert fixed(sample, "Create the prompt")[file].splitlines()[-1] == line
    assert sample.rules(file) == ["unfilled-placeholder"]


@pytest.mark.parametrize("key", ["judge", "judge.md", "prompts/judge.md"])
def test_a_markdown_prompt_is_read_from_python(project, key):
    sample = project(agent(f"system_prompt_path: ⟨:{key}⟩", "-- prompts/judge.md --\nJudge {topic}."))
    texts = fixed(sample, "Create a `Prompt` that reads `judge.md`")
    assert "system_prompt_path: judge/system\n" in texts[DEFAULT]
    assert 'prompt=Path(__file__).with_name("judge.md").read_text(encoding="utf-8"))' in texts["prompts/judge.py"]


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize("comment", ["", "  # The judge."])
def test_a_markdown_prompt_is_copied_into_the_config(project, comment, crlf):
    others = "-- prompts/judge.md --\n# Judge\n\n- Be: fair."
    sample = project(agent(f"system_prompt_path: ⟨:judge⟩{comment}", others), crlf=crlf)
    assert comment in fixed(sample, "Copy the text")[DEFAULT]
    assert sample.effective(DEFAULT, "writer")["system_prompt"] == "# Judge\n\n- Be: fair."


def test_markdown_with_a_stray_brace_is_not_read_from_python(project):
    sample = project(agent("system_prompt_path: ⟨:judge⟩", "-- prompts/judge.md --\nEnd with }"))
    assert not any("Create" in title for title in sample.actions())


@pytest.mark.parametrize(
    ("title", "others", "line"),
    [
        ("Add a `system_prompt`", "", "system_prompt: Describe the task."),
        ("Add `system_prompt_path: roles/writer`", "", "system_prompt_path: roles/writer"),
        ("Copy `system_prompt`", "agent_configs: [{name: writer, system_prompt: Write.}]", "system_prompt: Write."),
    ],
)
def test_giving_an_agent_its_missing_prompt(project, title, others, line):
    body = "base: team\nagent_configs:\n  - name: ⟨:writer⟩"
    sample = project(config(body, f"-- configs/team.yaml --\nglobal: {{model_name: m}}\n{others}"))
    assert fixed(sample, title)[DEFAULT].endswith(f"  - name: writer\n    {line}\n")


AGENTS = "agent_configs:\n  - {name: a, system_prompt: Hi.}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("⟨:model_name⟩: o9  # Ours.\n", "global:\n  model_name: o9  # Ours.\n"),
        (
            "⟨:model_name⟩: o9  # Ours.\nglobal:\n    max_llm_recall: 1\n",
            "global:\n    model_name: o9  # Ours.\n    max_llm_recall: 1\n",
        ),
        ("global: {max_llm_recall: 1}\n⟨:model_name⟩: o9\n", "global: {max_llm_recall: 1, model_name: o9}\n"),
        (
            "global:\n  model_name: o9\n⟨:model_args⟩:\n  seed: 1  # Fixed.\n",
            "global:\n  model_args:\n    seed: 1  # Fixed.\n  model_name: o9\n",
        ),
    ],
)
def test_moving_a_top_level_setting_under_global(project, before, after):
    sample = project(config(before + AGENTS))
    assert "at the top level" in sample.message()
    assert fixed(sample, "under `global`") == {DEFAULT: after + AGENTS}


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize("key", ["agent_group_configs", "agent_configs"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            ":\n    writer:  # First.\n        system_prompt: |\n            Write.\n\n              Well.\n"
            "    # Second.\n    critic:\n      system_prompt: Judge.  # Kindly.\n",
            ":\n    - name: writer  # First.\n      system_prompt: |\n          Write.\n\n            Well.\n"
            "    # Second.\n    - name: critic\n      system_prompt: Judge.  # Kindly.\n",
        ),
        (": {writer: {name: writer}, critic: }\n", ":\n  - name: writer\n  - name: critic\n"),
    ],
)
def test_a_mapping_of_agents_becomes_a_list(project, key, before, after, crlf):
    start = "tactic_type: essay\nglobal:\n  model_name: m\n  system_prompt: Hi.\n"
    sample = project(config(f"{start}⟨:{key}{before.rstrip()}⟩"), crlf=crlf)
    text = fixed(sample, "Change to an `agent_configs` list")[DEFAULT]
    assert text.replace("\r\n", "\n") == f"{start}agent_configs{after}"


def test_an_empty_name_is_a_name_like_any_other(check):
    check(desk('-- configs/a.yaml --\nagent_configs: [{name: "", model_name: m, system_prompt: Hi.}]'))
