"""Suppression comments and the project's settings table."""

import pytest

from support.json_crew import crew, task

SPEC_WITH_TYPO = "-- orx.yaml --\nmain_agent: lead\nagents:\n  lead:\n    instruction: Be brief.\n"


def test_a_comment_silences_its_own_line_or_the_next(check):
    check("""
        -- orx.yaml --
        main_agent: lead
        agents:
          lead:
            one: 1  # agent-config-ls: ignore[unknown-key]
            # agent-config-ls: ignore[⟨hint/unused-suppression:wrong-type⟩, unknown-key]
            # Another comment may stand between.
            two: 2
            ⟨warning/unknown-key:three⟩: 3  # agent-config-ls: ignore[⟨hint/unused-suppression:unknown-kye⟩]
            ⟨warning/unknown-key:four⟩: "# agent-config-ls: ignore[unknown-key]"
        """)


def test_an_ignore_file_comment_silences_the_entire_file(check):
    check("""
        -- lllm.toml --
        # agent-config-ls: ignore-file[missing-path]
        # agent-config-ls: ignore-file[⟨hint/unused-suppression:unknown-key⟩]
        [prompts]
        paths = ["generated", "later"]
        """)


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        SPEC_WITH_TYPO.replace("instruction", "⟨:instruction⟩"),
        "-- orx.yaml --\nmain_agent: a\nagents:\n  a:\n    url: >-\n      ⟨:$⟩{HOST}\n    type: a2a\n",
        "-- orx.yaml --\nmain_agent: a\nagents:\n  a:\n    tools: [\n      ⟨:nothing⟩,\n    ]\n",
        '-- lllm.toml --\n[prompts]\npaths = ["⟨:later⟩"]\n',
        "-- .ll/ll-config.json --\n{}\n-- .claude/commands/ll/a.md --\nRun {{config.⟨:nothing⟩}}.\n",
    ],
)
def test_the_suppress_action_silences_the_finding(project, text, crlf):
    sample = project(text, crlf=crlf)
    assert sample.rules()
    texts = sample.fix("Suppress")
    sample.write(texts)
    assert sample.findings() == []
    for fixed_text in texts.values():
        if crlf:
            assert fixed_text.count("\r\n") == fixed_text.count("\n")
        else:
            assert "\r\n" not in fixed_text


@pytest.mark.parametrize("settings", ["", "-- agent-config-ls.toml --\nknown-names = ['other']\n"])
def test_a_finding_in_json_is_silenced_through_known_names(project, settings):
    sample = project(settings + '-- .ll/ll-config.json --\n{"⟨:ours⟩": 1}\n')
    assert sample.rules() == ["unknown-key"]
    sample.write(sample.fix("known names"))
    assert sample.rules() == []


@pytest.mark.parametrize("settings", ["", "-- agent-config-ls.toml --\nseverity = {unknown-agent = 'warning'}\n"])
def test_known_names_are_not_offered_for_a_name_on_which_the_framework_raises(project, settings):
    sample = project(settings + crew(task(agent='"⟨:nobody⟩"')))
    assert sample.rules() == ["unknown-agent"]
    assert not any("known names" in title for title in sample.actions())


@pytest.mark.parametrize(
    ("settings", "severities"),
    [
        ("-- pyproject.toml --\n[tool.other]\n", ["warning"]),
        ('-- pyproject.toml --\n[tool.agent-config-ls.severity]\nunknown-key = "error"\n', ["error"]),
        ('-- pyproject.toml --\n[tool."agent-config-ls"]\nseverity = {unknown-key = "off"}\n', []),
        ('-- pyproject.toml --\n[tool.agent-config-ls]\nknown-names = ["instruction"]\n', []),
        ('-- agent-config-ls.toml --\nexclude = ["*.yaml"]\n', []),
        ('-- agent-config-ls.toml --\nexclude = ["drafts/"]\n', ["warning"]),
    ],
)
def test_settings_change_or_silence_a_finding(project, settings, severities):
    findings = project(settings + SPEC_WITH_TYPO).findings()
    assert [finding.severity.name.lower() for finding in findings] == severities


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ('severity = {unknown-key = "fatal"}', "must be `error`, `warning`, `info`, `hint` or `off`"),
        ('severity = {unknown-kye = "off"}', "did you mean `unknown-key`"),
        ('severity = "off"', "must be a table"),
        ('exclude = "*.yaml"', "must be a list"),
        ("known-names = [1]", "not a string"),
        ('exclude = ["!"]', "not a valid pattern"),
        ("ignore = []", "is not a setting"),
        ("exclude = [", "No setting is read"),
    ],
)
def test_a_bad_setting_gets_a_message_and_the_default(project, settings, phrase):
    sample = project(f"-- agent-config-ls.toml --\n{settings}\n{SPEC_WITH_TYPO}")
    (error,) = sample.workspace.settings(sample.analysis("orx.yaml")).errors
    assert phrase in error
    assert "agent-config-ls.toml:1" in error
    assert sample.rules() == ["unknown-key"]
