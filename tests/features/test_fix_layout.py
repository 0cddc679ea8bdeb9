"""A fix writes its text with the indentation and line ends that the file already has."""

import pytest


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        (
            "main_agent: ⟨:new⟩\nagents:\n    old:\n        type: llm  # note\n\n# end\n",
            "Create the agent",
            "main_agent: new\nagents:\n    old:\n        type: llm  # note\n"
            "    new:\n        instructions: Describe the task.\n\n# end\n",
        ),
        (
            "main_agent: a\nagents:\n   a:\n      ⟨:agents⟩: [b]\n   b: {}",
            "Add `type",
            "main_agent: a\nagents:\n   a:\n      type: sequential\n      agents: [b]\n   b: {}",
        ),
        (
            "main_agent: a\nagents:\n  a:\n    tools:\n    -   ⟨:name⟩: x\n        builtin: shell\n",
            "Remove",
            "main_agent: a\nagents:\n  a:\n    tools:\n    -   builtin: shell\n",
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_edits_follow_the_files_indentation_and_line_ends(project, before, title, after, newline):
    sample = project(f"-- orx.yaml --\n{before}", crlf=newline == "\r\n")
    assert sample.fix(title) == {"orx.yaml": after.replace("\n", newline)}


def test_a_block_inside_a_list_item_follows_its_indentation(project):
    agent = "agent_configs:\r\n-   name: a\r\n    model_name: b\r\n    system_prompt: c\r\n"
    rest = "x:\r\n    y: 1\r\n"
    sample = project(f"-- lllm.toml --\n-- configs/a.yaml --\n{agent}    ⟨:seed⟩: 1\r\n{rest}")
    assert sample.fix("Move") == {"configs/a.yaml": f"{agent}    model_args:\r\n        seed: 1\r\n{rest}"}
