"""What `diff` says, in each format."""

import json
import re
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, TEAM, replace_in
from support.git import commit
from support.platforms import needs_any_file_name

UNCHANGED = "No effective config has changed since `HEAD`.\n"
CREW = {
    "pyproject.toml": '[project]\ndependencies = ["crewai==1.15.30"]\n',
    "models.py": 'from crewai import LLM\n\nNAME = "openai/gpt-99"\nshared = LLM(model=NAME, temperature=0)\n',
    "crew.py": """
from crewai import LLM, Agent
from crewai.project import CrewBase, agent, llm
from models import shared

@CrewBase
class Desk:
    def __init__(self):
        self.own = LLM("openai/o9")

    @llm
    def named(self):
        return LLM(model="openai/o8")

    @agent
    def writer(self):
        return Agent(config=self.agents_config["writer"], llm=shared, tools=[Search(depth=1, safe=True)])

    @agent
    def editor(self):
        return Agent(config=self.agents_config["editor"], llm=self.own)

    @agent
    def clerk(self):
        return Agent(config=self.agents_config["clerk"])
""",
    "config/agents.yaml": "".join(
        f"{name}:\n  role: {name}\n  goal: Work\n  backstory: None\n" for name in ("writer", "editor", "clerk")
    )
    + "  llm: named\n",
    "config/tasks.yaml": "",
}


def spec_with(fields):
    return {"orx.yaml": f"main_agent: lead\nagents:\n  lead:\n{fields}"}


def changes(cli, arguments=""):
    return json.loads(cli(f"diff --format json {arguments}").stdout)["changes"]


def test_one_line_of_a_base_is_said_once_with_every_agent_that_it_reaches(cli, repository):
    repository(TEAM)
    assert cli("diff --exit-code") == (0, UNCHANGED, "")
    replace_in("configs/base.yaml", "gpt-99", "gpt-98")
    assert cli("diff --exit-code").status == 1
    assert cli("diff") == (
        0,
        "configs/base.yaml:2: `model_name` changes.\n"
        "- gpt-99\n"
        "+ gpt-98\n"
        "  in configs/base.yaml: as `global.model_name`\n"
        "  in configs/news.yaml: agents `writer` and `editor`\n"
        "  in configs/sales.yaml: agent `clerk`\n"
        "\n"
        "1 change in 3 configs since `HEAD`.\n",
        "",
    )


def test_the_cause_may_lie_in_a_file_that_was_not_touched(cli, repository):
    repository(TEAM)
    replace_in("configs/sales.yaml", "    model_name: o9\n", "")
    assert changes(cli) == [
        {
            "status": "changed",
            "cause": {"path": "configs/base.yaml", "line": 2, "at_revision": False},
            "old": {"value": "o9", "origin": {"path": "configs/sales.yaml", "line": 5}},
            "new": {"value": "gpt-99", "origin": {"path": "configs/base.yaml", "line": 2}},
            "reason": None,
            "effects": [{"path": "configs/sales.yaml", "kind": "agent", "name": "boss", "key": ["model_name"]}],
        }
    ]
    assert "It came from `HEAD:configs/sales.yaml:5`." in cli("diff").stdout


def test_a_value_that_goes_back_to_its_default_has_its_old_line_as_the_cause(cli, repository):
    repository(spec_with("    type: react\n    max_iterations: 3\n"))
    replace_in("orx.yaml", "    max_iterations: 3\n", "")
    assert cli("diff").stdout.startswith("HEAD:orx.yaml:5: `max_iterations` goes back to its default.\n- 3\n+ 10\n")


def test_moving_a_value_or_an_agent_changes_nothing(cli, repository):
    repository(TEAM)
    Path("configs/news.yaml").write_text(
        "base: base\nglobal: {model_name: gpt-99}\nagent_configs:\n  - name: editor\n  - name: writer\n"
    )
    assert cli("diff").stdout == UNCHANGED


def test_added_and_removed_configs_and_agents_and_new_findings_are_listed(cli, repository):
    repository(TEAM | {"orx.yaml": CLEAN_SPEC + "colour: red\n"})
    Path("configs/sales.yaml").rename("configs/shop.yaml")
    replace_in("configs/news.yaml", "editor", "critic")
    Path("orx.yaml").write_text(f"# Lines move.\nflavour: mint\n{CLEAN_SPEC}colour: red\n")
    headings = [line for line in cli("diff").stdout.splitlines() if line and not line.startswith(" ")]
    assert headings[:4] == [
        "HEAD:configs/news.yaml:4: Removed the agent `editor`.",
        "configs/news.yaml:4: Added the agent `critic`.",
        "configs/sales.yaml: This config is removed.",
        "configs/shop.yaml: This config is added.",
    ]
    assert headings[4].startswith("orx.yaml:2: New warning `unknown-key`: `flavour`")
    assert headings[5:] == ["4 changes in 3 configs and 1 new finding since `HEAD`."]


def test_a_broken_base_is_said_once_and_so_is_its_repair(cli, repository):
    root = repository(TEAM)
    replace_in("configs/base.yaml", "gpt-99", "[")
    (broken,) = changes(cli)
    assert (broken["status"], len(broken["effects"])) == ("broken", 3)
    assert broken["reason"].startswith("base.yaml:2: ")

    commit(root)
    replace_in("configs/news.yaml", "editor", "critic")
    result = cli("diff --exit-code")
    assert result.status == 0
    assert result.stdout.startswith("configs/news.yaml: Edited, but not compared")
    replace_in("configs/base.yaml", "[", "gpt-99")
    assert [change["status"] for change in changes(cli)] == ["repaired"]


def test_a_path_keeps_what_changes_in_it_or_because_of_it(cli, repository, monkeypatch):
    repository(TEAM | {"other/orx.yaml": CLEAN_SPEC})
    replace_in("configs/base.yaml", "gpt-99", "gpt-98")
    replace_in("other/orx.yaml", "{}", "{description: New}")

    def configs(arguments):
        return sorted({effect["path"] for change in changes(cli, arguments) for effect in change["effects"]})

    assert configs("HEAD configs/news.yaml") == ["configs/news.yaml"]
    assert configs("configs/base.yaml") == ["configs/base.yaml", "configs/news.yaml", "configs/sales.yaml"]
    assert configs("HEAD --exit-code -- other") == ["other/orx.yaml"]
    everything = configs("")
    monkeypatch.chdir("other")
    assert configs("") == everything
    assert configs(".") == ["other/orx.yaml"]


def test_a_long_prompt_is_a_text_diff(cli, repository):
    lines = "".join(f"      Rule {number}.\n" for number in range(30))
    sentences = " ".join(f"Fact {number} holds." for number in range(30))
    repository(spec_with(f"    instructions: |\n{lines}    description: >\n      {sentences}\n"))
    replace_in("orx.yaml", "Rule 10.", "Rule ten.")
    replace_in("orx.yaml", "Rule 20.", "Rule twenty.")
    replace_in("orx.yaml", "Fact 0 holds", "Fact 0 fails")
    by_line, by_sentence, _ = cli("diff").stdout.split("\n\n")
    assert by_line.splitlines()[1:8] == [
        "  Rule 8.",
        "  Rule 9.",
        "- Rule 10.",
        "+ Rule ten.",
        "  Rule 11.",
        "  Rule 12.",
        "  …",
    ]
    assert by_sentence.splitlines()[1:-1] == [
        "- Fact 0 holds.",
        "+ Fact 0 fails.",
        "  Fact 1 holds.",
        "  Fact 2 holds.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [("1", '"1"', '- 1\n+ "1"\n'), ("1", "true", "- 1\n+ true\n"), ('"a\\nb"', '"a\\nb\\n"', "Only its white space")],
)
def test_values_that_look_alike_are_told_apart(cli, repository, old, new, shown):
    repository(spec_with(f"    model: {{extra: {old}, other: .nan}}\n"))
    replace_in("orx.yaml", old, new)
    assert shown in cli("diff").stdout
    assert len(changes(cli)) == 1


@pytest.mark.parametrize("output_format", ["text", "json", "markdown"])
@pytest.mark.parametrize(
    "field",
    [
        "model: {api_key: SECRET}",
        "model: {credentials: {user: SECRET}}",
        "model: {base_url: 'https://me:SECRET@example.com'}",
        "model: {args: [--api-key, SECRET]}",
        'instructions: "First line.\\nRun `TOKEN=SECRET deploy --password SECRET`."',
        'instructions: "mysql --password \\\\\\n  SECRET"',
        """instructions: 'echo {"api_key": "SECRET"}; curl -u admin:SECRET' """,
        'instructions: "The password: SECRET. Send Bearer\\nSECRET."',
        "instructions: 'Send `Authorization: Bearer SECRET`.'",
    ],
)
def test_a_secret_is_masked_and_its_change_is_still_said(cli, repository, field, output_format):
    repository(spec_with(f"    {field}\n".replace("SECRET", "hunter2hunter2old")))
    replace_in("orx.yaml", "hunter2old", "hunter2new")
    result = cli(f"diff --exit-code --format {output_format}")
    assert result.status == 1
    assert "hunter2" not in result.stdout
    assert "in a secret" in result.stdout or output_format == "json"


@needs_any_file_name
def test_users_text_stays_text_in_markdown(cli, repository):
    name = "@team <img> **`x`**"
    spec = f'main_agent: "{name}"\nagents:\n  "{name}":\n    instructions: "a\\nb"\n'
    repository({"<b>_x_/orx.yaml": spec})
    replace_in("<b>_x_/orx.yaml", "\\nb", "\\n```\\n# Heading \\e[31m")
    commit(Path.cwd(), {"<i>.yaml": CLEAN_SPEC})
    Path("<i>.yaml").write_text(CLEAN_SPEC + "x: [\n")
    markdown = cli("diff HEAD~ --format markdown").stdout
    assert "````diff\n  a\n- b\n+ ```\n+ # Heading \\u001b[31m\n````" in markdown
    outside_code = re.sub(r"(`+).*?(?<!`)\1(?!`)", "", markdown, flags=re.S)
    assert "\\<i\\>.yaml" in outside_code
    assert not re.search(r"(?<!\\)[<@_]", outside_code)


def test_markdown_fits_in_a_comment_and_says_what_is_left_out(cli, repository):
    agents = "".join(f"  a{number}: {{description: old {'word ' * 15}}}\n" for number in range(400))
    repository({"orx.yaml": f"main_agent: a0\nagents:\n{agents}"})
    replace_in("orx.yaml", "old", "new")
    markdown = cli("diff --format markdown").stdout
    assert len(markdown) < 65_536
    left_out = int(re.search(r"… and (\d+) more", markdown)[1])
    assert markdown.count("```diff") + left_out == 400


@pytest.mark.parametrize(
    ("file", "old", "agent"),
    [("models.py", "gpt-99", "writer"), ("crew.py", "o9", "editor"), ("crew.py", "o8", "clerk")],
)
def test_a_crews_model_is_followed_through_its_python(cli, repository, file, old, agent):
    repository(CREW)
    replace_in(file, old, "gpt-98")
    (change,) = changes(cli)
    assert (change["old"]["value"], change["new"]["value"]) == (f"openai/{old}", "openai/gpt-98")
    assert change["cause"]["path"] == file
    assert change["effects"] == [{"path": "crew.py", "kind": "agent", "name": agent, "key": ["llm", "model"]}]


@pytest.mark.parametrize(
    ("definitions", "arguments", "key"),
    [
        ("def make(): return LLM(model='old')", "llm=make()", ["llm", "model"]),
        ("def make(heat): return LLM(model='old', temperature=heat)", "llm=make(0)", ["llm", "make()"]),
        ("PART = 'old'", "llm=LLM(model=f'openai/{PART}')", ["llm", "PART"]),
        ("PART = 'old'", "llm=LLM(model=PART)", ["llm", "model"]),
        ("if a: chosen = LLM('old')\nelse: chosen = LLM('o9')", "llm=chosen", ["llm", "chosen"]),
        (
            "DEPTH = 'old'\nfind = Search(depth=DEPTH)",
            "function_calling_llm=None, knowledge_sources=[find]",
            ["knowledge_sources", "DEPTH"],
        ),
        ("MORE = {'role': 'old'}", "**MORE", ["MORE", "role"]),
        ("def a(): return b()\ndef b(): return a() or 'old'", "llm=a()", ["llm"]),
    ],
)
def test_what_an_argument_rests_on_is_compared(cli, repository, definitions, arguments, key):
    code = CREW["crew.py"].replace("@CrewBase", f"{definitions}\n@CrewBase").replace("llm=self.own", arguments)
    repository(CREW | {"crew.py": code})
    replace_in("crew.py", "'old'", "'new'")
    (change,) = changes(cli)
    assert change["effects"] == [{"path": "crew.py", "kind": "agent", "name": "editor", "key": key}]
    assert "'new'" in Path("crew.py").read_text().splitlines()[change["cause"]["line"] - 1]


@pytest.mark.parametrize(
    "argument",
    [
        "[Search(api_key=os.getenv('KEY', 'hunter2old'))]",
        "[Search(os.environ.get('SEARCH_TOKEN', 'hunter2old'))]",
        "[Search(api_key=WORD)]",
        "[Search(headers={'Authorization': f'Bearer {WORD}'})]",
        "[Search(PASSWORD)]",
        "PASSWORD",
    ],
)
def test_a_secret_in_python_is_masked(cli, repository, argument):
    code = CREW["crew.py"].replace("@CrewBase", "WORD = 'hunter2old'\nPASSWORD = WORD\n@CrewBase")
    repository(CREW | {"crew.py": code.replace("llm=self.own", f"tools={argument}")})
    replace_in("crew.py", "hunter2old", "hunter2new")
    result = cli("diff --exit-code")
    assert result.status == 1
    assert "hunter2" not in result.stdout


def test_a_local_file_that_git_ignores_hides_no_change(cli, repository):
    local = "---\nproject: {test_cmd: mine}\n---\n"
    repository(
        {".ll/ll-config.json": '{"project": {"test_cmd": "old"}}', ".ll/ll.local.md": local, ".gitignore": "*.md"}
    )
    replace_in(".ll/ll-config.json", "old", "new")
    assert "- old\n+ new\n" in cli("diff").stdout


def test_a_file_that_is_no_longer_read_is_not_said_to_be_gone(cli, repository):
    repository(TEAM)
    Path("lllm.toml").write_text('[configs]\npaths = ["other"]\n')
    assert "configs/news.yaml: This config is removed. The file is still there" in cli("diff").stdout


def test_the_layout_of_python_changes_nothing(cli, repository):
    repository(CREW)
    replace_in("crew.py", "Search(depth=1, safe=True)", "\n  Search(  # deep\n safe = True, depth=1,\n),\n")
    replace_in("crew.py", '"', "'")
    assert cli("diff").stdout == UNCHANGED
    replace_in("crew.py", "depth=1", "depth=2")
    assert len(changes(cli)) == 1


def test_a_crews_yaml_is_said_for_the_crew_unless_it_alone_is_asked_for(cli, repository):
    repository(CREW)
    replace_in("crew.py", "llm=self.own", "llm=self.own, max_iter=3")
    assert [effect["path"] for effect in changes(cli)[0]["effects"]] == ["crew.py"]
    assert [effect["path"] for effect in changes(cli, "config/agents.yaml")[0]["effects"]] == ["config/agents.yaml"]


def test_the_defaults_that_change_with_the_release_are_said_together(cli, repository):
    repository(CREW)
    replace_in("pyproject.toml", "1.15.30", "0.102.0")
    section, *_ = cli("diff").stdout.split("\n\n")
    heading, *lines, reach = section.splitlines()
    assert heading == "These defaults change. Assuming CrewAI 0.102.0, from `pyproject.toml`."
    assert "- inject_date: false" in lines
    assert reach == "  in crew.py: agents `writer`, `editor` and `clerk`"


def test_an_excluded_file_is_left_out(cli, repository):
    repository({"drafts/orx.yaml": CLEAN_SPEC, "agent-config-ls.toml": 'exclude = ["drafts"]\n'})
    replace_in("drafts/orx.yaml", "{}", "{description: New}")
    assert cli("diff").stdout == UNCHANGED


def test_json_has_no_number_that_json_lacks(cli, repository):
    repository(spec_with("    model: {extra: [.nan]}\n"))
    replace_in("orx.yaml", ".nan", ".inf")
    (change,) = changes(cli)
    assert (change["old"]["value"], change["new"]["value"]) == (["NaN"], ["Infinity"])


def test_the_same_mistake_in_another_agent_is_a_new_finding(cli, repository):
    repository({"orx.yaml": "main_agent: a\nagents:\n  a: {colour: red}\n  b: {}\n"})
    Path("orx.yaml").write_text("main_agent: a\nagents:\n  a: {}\n  b: {colour: red}\n")
    assert cli("diff").stdout.startswith("orx.yaml:4: New warning `unknown-key`")
