"""Kinds of fault that users of other config servers have reported."""

import os
import shutil
from pathlib import Path

import pytest

from agent_config_ls.cli.text_report import print_text

CHAIN = {
    "lllm.toml": "",
    "configs/base.yaml": "global: {model_name: a, system_prompt: b}\n",
    "configs/leaf.yaml": "base: base\nagent_configs: [{name: c}]\n",
}


def test_chained_merges_and_a_required_key_that_arrives_through_one(check):
    made = check("""
        -- orx.yaml --
        x-named: &named {name: tone}
        x-skill: &skill {<<: *named, content: Be polite.}
        x-remote: &remote {type: a2a, url: "http://localhost"}
        x-main: &main {main_agent: far}
        <<: *main
        skills:
          tone: {<<: *skill}
        agents:
          far: {<<: [*remote, {url: other, description: Far away.}]}
        """)
    assert made.effective("orx.yaml", "far")["url"] == "http://localhost"


def test_over_a_thousand_merges(project):
    agents = "".join(f"  a{n}: &a{n}\n    <<: *a{n - 1}\n    description: Step {n}\n" for n in range(1, 1500))
    made = project({"orx.yaml": f"main_agent: a1499\nagents:\n  a0: &a0 {{max_iterations: 7}}\n{agents}"})
    assert made.rules() == []
    assert made.effective("orx.yaml", "a1499")["max_iterations"] == 7


def test_anchors_lead_both_ways(project):
    made = project("-- orx.yaml --\nx-a: ⟨anchor:&a⟩ {max_iterations: 3}\nagents: {b: ⟨one:*a⟩, c: {<<: ⟨two:*a⟩}}\n")
    assert made.references("anchor") == ["one", "two"]
    assert "max_iterations: 3" in made.hover("two")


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
    made = project(f"-- orx.yaml --\n{before}", crlf=newline != "\n")
    assert made.fix(title) == {"orx.yaml": after.replace("\n", newline)}


def test_a_block_inside_a_list_item_follows_its_indentation(project):
    entry = "agent_configs:\r\n-   name: a\r\n    model_name: b\r\n    system_prompt: c\r\n"
    made = project(f"-- lllm.toml --\n-- configs/a.yaml --\n{entry}    ⟨:seed⟩: 1\r\nx:\r\n    y: 1\r\n")
    assert made.fix("Move") == {"configs/a.yaml": f"{entry}    model_args:\r\n        seed: 1\r\nx:\r\n    y: 1\r\n"}


def test_one_unresolved_parent_gives_one_finding(project):
    heirs = {f"configs/heir{number}.yaml": "base: leaf\n" for number in range(5)}
    assert project({**CHAIN, **heirs, "configs/base.yaml": "base: gone\n"}).rules() == ["unknown-base"]
    assert project({**CHAIN, **heirs, "configs/base.yaml": "global: {model_name: [\n"}).rules() == ["syntax-error"]


def test_other_tools_files_get_nothing(project):
    files = {
        "configs/config.yaml": "defaults:\n  - db: mysql\n  - _self_\nbase: ${oc.env:HOME}\n",
        "configs/db/broken.yaml": "global: [\n",
        "compose.yaml": "services:\n  main_agent: {image: a}\n\tagents: [",
        "pyproject.toml": "[project\n",
        "package.json": "{,}",
        "README.md": "{{config.nothing}}",
    }
    assert list(project(files).workspace.analyses()) == []


def test_a_file_that_goes_away_while_in_use(project, monkeypatch):
    made = project(CHAIN)
    base = made.root / "configs/base.yaml"

    def rules_after(change):
        change()
        made.workspace.refresh()
        return made.rules()

    def refuse(path, read=Path.read_bytes):
        if path == base:
            raise PermissionError(13, "Permission denied")
        return read(path)

    assert made.rules() == []
    assert rules_after(base.unlink) == ["unknown-base"]
    assert rules_after(base.mkdir) == ["unknown-base"]
    assert rules_after(lambda: (base.rmdir(), base.symlink_to(base.name))) == ["unknown-base"]
    assert rules_after(lambda: (base.unlink(), os.mkfifo(base))) == ["unknown-base"]
    assert rules_after(lambda: (base.unlink(), made.write(CHAIN))) == []
    # The superuser can read any file, so the refusal is put on.
    assert rules_after(lambda: (monkeypatch.setattr(Path, "read_bytes", refuse), base.chmod(0))) == ["unreadable-file"]
    assert "Permission denied" in made.message()


def test_a_loop_of_folder_links(project):
    made = project({**CHAIN, "lllm.toml": '[prompts]\npaths = ["loop"]\n'})
    (made.root / "configs/again").symlink_to(made.root)
    (made.root / "loop").symlink_to("loop")
    assert made.rules() == ["missing-path"]


def test_a_branch_switch(project):
    def branch(model):
        bases = {f"configs/b{n}.yaml": f"global: {{{model}: a, system_prompt: b}}\n" for n in range(200)}
        return bases | {f"configs/l{n}.yaml": f"base: b{n}\nagent_configs: [{{name: c}}]\n" for n in range(200)}

    made = project({"lllm.toml": "", **branch("model_name")})
    assert made.rules() == []
    # The files keep their size, and are written within one tick of a coarse clock.
    made.write(branch("model_nmae"))
    assert made.rules().count("missing-model") == 200
    shutil.rmtree(made.root / "configs")
    made.write(CHAIN)
    assert made.rules() == []


def test_python_with_a_syntax_error_makes_its_names_unknown(project):
    made = project({**CHAIN, "configs/base.yaml": "global: {model_name: a, system_prompt_path: roles/b}\n"})
    for source, rules in (("def (", []), ("x = 1\0", []), ("x = '<byte E9>'", []), ("x = 1", ["unknown-prompt"])):
        made.write({"prompts/roles.py": source})
        assert made.rules() == rules


@pytest.mark.parametrize("name", ["\\0", "\\ud800", "a" * 5000, "../" * 50, "/", "a/./b", "*"])
def test_a_name_that_no_file_can_have(project, name):
    spec = f'main_agent: a\nagents: {{a: {{skills: [s], output_schema: "{name}.b"}}}}\n'
    spec += f'skills: {{s: {{name: s, directory: "x{name}"}}}}'
    made = project({**CHAIN, "configs/base.yaml": f'base: "{name}"\n', "orx.yaml": spec})
    assert {"unknown-base", "missing-skill-folder"} <= set(made.rules())


def test_hostile_text_stays_text_in_a_hover(project):
    made = project("""
        -- orx.yaml --
        agents:
          "⟨:``[x](command:evil)⟩<img src=x>\\n# big":
            description: "```\\n[x](command:evil)\\n````\\e[2J"
        """)
    title, quote, *_ = made.hover().split("\n\n")
    assert title == "**agent** ``` ``[x](command:evil)<img src=x>\\n# big ```"
    assert quote == "`````text\n```\n[x](command:evil)\n````\\u001b[2J\n`````"


def test_secrets_are_masked_in_hovers_messages_and_excerpts(project, capsys):
    made = project("""
        -- orx.yaml --
        main_agent: a
        agents:
          ⟨agent:a⟩:
            model: {provider: opnai, name: x, max_tokens: 77, api_key: hush1, headers: {Authorization: hush2}}
        runner: {⟨url:session_service⟩: "mysql://me:hush3@db/chats"}
        identity: {signing_key: k, encryption_password: 4444}
        """)
    print_text(made.findings(), checked=1, fixed=0)
    titles = [fix.title for finding in made.findings() for fix in finding.fixes]
    shown = "".join([*map(made.hover, ("agent", "url")), capsys.readouterr().out, *titles])
    assert "hush" not in shown
    assert "4444" not in shown
    assert "max_tokens: 77" in shown
    assert made.rules() == ["unknown-provider", "bad-database-url", "wrong-type"]
