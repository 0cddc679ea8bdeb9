"""Findings in an orxhestra spec, beyond the plain forms in the rules' examples and the acceptance cases."""

import pytest


def spec(agent, rest=""):
    """A marked `orx.yaml` whose main agent has the lines of `agent`, with `rest` below it."""
    agent_lines = "".join(f"    {line}\n" for line in agent.split("\n"))
    return f"-- orx.yaml --\nmain_agent: lead\nagents:\n  lead:\n{agent_lines}{rest}"


@pytest.mark.parametrize(
    "agent",
    [
        'max_iterations: " +5 "',
        'max_iterations: "1_000"',
        "max_iterations: 5.0",
        "max_iterations: true",
        "max_iterations: ⟨error/wrong-type:5.5⟩",
        "max_iterations: ⟨error/wrong-type:1e2⟩",
        "max_iterations: ⟨warning/ineffective-value:0⟩",
        "model: {provider: openai, name: x, temperature: 1e-1}",
        'model: {provider: openai, name: x, temperature: ⟨error/wrong-type:"0,2"⟩}',
        "model: {provider: openai, name: x, ⟨error/wrong-type:5⟩: extra}",
        "model: ⟨error/wrong-type:[fast]⟩",
        "include_contents: ⟨error/wrong-type:off⟩",
        "tools: ⟨error/wrong-type:shell⟩",
        "planner: ⟨error/wrong-type:task⟩",
        "description: A\n⟨error/wrong-type:skills⟩:",
        "tools:\nplanner:\nmodel:",
        "tools: [{builtin: shell, skip_summarization: Y}]",
        "tools: [{builtin: shell, skip_summarization: ⟨error/wrong-type:2⟩}]",
        "type: ⟨error/invalid-value:LLM⟩",
    ],
)
def test_types_follow_pydantics_lax_mode(check, agent):
    check(spec(agent))


@pytest.mark.parametrize("written", ["5", "null", "[search]"])
def test_a_custom_type_must_be_text(check, written):
    check(spec(f"tools:\n  - custom:\n      type: ⟨error/wrong-type:{written}⟩"))


def test_a_variable_is_not_expanded_in_a_provider(check):
    sample = check(spec('model: {provider: "⟨error/unknown-provider:${VENDOR}⟩", name: x}'))
    assert "not expanded" in sample.message()


def test_an_unknown_key_is_quoted_as_written(check):
    sample = check(spec("⟨warning/unknown-key:on⟩: 1"))
    assert sample.message().startswith("`on` is not a key")


@pytest.mark.parametrize(
    ("value", "advice"),
    [("{provider: openai, name: x}", "It belongs under `defaults`."), ("{fast: {name: x}}", "Did you mean `models`?")],
)
def test_the_value_tells_a_misplaced_key_from_a_misspelt_one(check, value, advice):
    sample = check(f"-- orx.yaml --\n⟨warning/unknown-key:model⟩: {value}\nagents: {{lead: {{}}}}\nmain_agent: lead\n")
    assert sample.message().endswith(advice)


@pytest.mark.parametrize(
    "agent",
    [
        "tools:\n  - ⟨error/unknown-key:bultin⟩: shell",
        "tools:\n  - mcp: {⟨error/unknown-key:ulr⟩: http://localhost}",
        "tools:\n  - transfer: {⟨error/unknown-key:target⟩: [lead]}",
        "tools:\n  - {builtin: shell, ⟨warning/unknown-key:descripton⟩: ''}",
        "model: {⟨warning/unknown-key:provder⟩: openai, name: gpt-99}",
        "model: {provider: openai, ⟨warning/unknown-key:nmae⟩: gpt-99}",
        "type: a2a\n⟨error/unknown-key:urll⟩: http://localhost",
    ],
)
def test_a_typo_inside_a_union_is_one_finding_at_the_typo(check, agent):
    assert "Did you mean" in check(spec(agent)).message()


@pytest.mark.parametrize(
    ("agent", "phrase"),
    [
        ("⟨warning/unknown-key:temperature⟩: 0", "belongs under `model`"),
        ("⟨warning/unknown-key:main_agent⟩: lead", "belongs at the top level"),
        ("tools: [{transfer: {targets: ⟨error/invalid-value:[]⟩}}]", "at least one"),
        ("tools: [{agent: ⟨error/circular-agents:lead⟩}]", "`lead` → `lead`"),
        ("tools: [{⟨error/missing-key:mcp⟩: {}}]", "`url` or a `server`"),
        ("tools: [{builtin: shell, ⟨warning/ignored-field:name⟩: run}]", "Only a `function` tool"),
        ("tools: [{builtin: ⟨warning/unknown-builtin:telepathy⟩}]", "an installed package may"),
        ("tools: [{function: ⟨error/bad-import-path:tools:search⟩}]", "`tools.search`"),
        ("tools: [{function: ⟨error/bad-import-path:pkg/tools.py⟩}]", "import path"),
        ("tools: [{function: ⟨error/bad-import-path:.tools.search⟩}]", "`tools.search`"),
        ("tools: [{mcp: {url: 'http://⟨warning/unexpanded-variable:${HOST}⟩/mcp'}}]", "not expanded"),
        ("tools: [{function: a.ls}, ⟨warning/duplicate-tool:{builtin: filesystem}⟩]", "`ls`"),
        ("⟨warning/model-falls-back:model⟩: {provider: openai}", "asks `openai` for the default model"),
        ("model: {provider: ⟨warning/unknown-provider:in_house⟩, name: x}", "register_provider"),
        ("planner: {⟨warning/ignored-field:tasks⟩: [{title: a}]}", "`type: task`"),
        ("type: react\n⟨warning/ignored-field:output_key⟩: answer", "`llm`"),
        ("type: a2a\nurl: http://localhost\n⟨warning/ignored-field:model⟩: never_looked_up", "ignores `model`"),
    ],
)
def test_the_message_says_what_happens_or_what_to_write(check, agent, phrase):
    assert phrase in check(spec(agent)).message()


@pytest.mark.parametrize(
    "rest",
    [
        "runner: {session_service: ⟨error/bad-import-path:postgres://db⟩}",
        'runner: {session_service: "⟨error/bad-import-path:${URL}⟩"}',
        "runner: {session_service: ⟨warning/bad-database-url:postgresql⟩://db/chats}",
        "runner: {session_service: ⟨error/bad-database-url:mysql+pymysql⟩://db/chats}",
        "runner: {artifact_service: ⟨error/bad-import-path:none⟩}",
        "runner: {artifact_service: ⟨error/bad-import-path:./out⟩}",
        "runner: {artifact_service: ⟨warning/unexpanded-variable:file:~/out⟩}",
        "runner: {config: {metadata: {build: ⟨error/wrong-type:7⟩}}}",
        "runner: {}\nattestation: {provider: ⟨error/missing-key:local⟩, path: log}",
        "runner: {}\nidentity: {signing_key: k, did_method: ⟨error/missing-key:web⟩}",
        "runner: {}\nidentity: {signing_key: ⟨warning/unexpanded-variable:~/k⟩}",
        "runner:\n⟨warning/inactive-block:identity⟩: {signing_key: k}",
        "⟨warning/inactive-block:attestation⟩: {provider: local, path: log}",
        "defaults: {model: ⟨error/wrong-type:fast⟩}",
        "⟨error/wrong-type:defaults⟩:",
        "server: {skills: [⟨error/missing-key:{id: a}⟩]}",
        "x-notes: anything",
    ],
)
def test_the_blocks_beside_the_agents_are_checked(check, rest):
    sample = check(spec("description: A", rest + "\n"))
    assert sample.analysis("orx.yaml").title == "orxhestra spec"


def test_an_error_is_a_warning_in_what_is_never_built(check):
    check("""
        -- orx.yaml --
        main_agent: lead
        defaults:
          model: {provider: ⟨warning/unknown-provider:opnai⟩, name: x}
        models:
          used: {provider: ⟨error/unknown-provider:opnai⟩, name: x}
          ⟨hint/unused-entry:spare⟩: {provider: ⟨warning/unknown-provider:opnai⟩, name: x}
        tools:
          idle: {builtin: ⟨warning/unknown-builtin:shel⟩}
          ⟨hint/unused-entry:invalid⟩: {builtin: shell, ⟨error/conflicting-keys:agent⟩: lead}
        agents:
          lead: {model: used}
          ⟨hint/unused-agent:one⟩: {tools: [idle, {agent: two}]}
          ⟨hint/unused-agent:two⟩:
            tools: [{agent: ⟨warning/circular-agents:one⟩}]
            max_iterations: ⟨error/wrong-type:x⟩
        """)


def test_a_field_that_arrives_through_a_merge_is_reported_on_the_merge(check):
    check("""
        -- orx.yaml --
        shared: &shared {instructions: Be brief.}
        main_agent: flow
        agents:
          step: *shared
          flow:
            ⟨warning/ignored-field:<<: *shared⟩
            type: sequential
            agents: [step]
        """)


def test_a_stray_brace_is_an_error_only_after_an_output_is_stored(check):
    check("""
        -- orx.yaml --
        main_agent: flow
        agents:
          flow: {type: sequential, agents: [first, writer, inner]}
          first: {instructions: 'Reply as ⟨hint/stray-brace:{"a": 1}⟩'}
          writer: {output_key: draft}
          inner: {type: parallel, agents: [late]}
          late: {instructions: 'Use {draft}, {{this}}, {caller} and ⟨error/stray-brace:{}⟩'}
        """)


def test_import_paths_into_the_project_are_checked_against_its_python(check):
    check("""
        -- shop/__init__.py --
        -- shop/orders.py --
        class Desk:
            async def open(self): ...
        async def again(event): ...
        try:
            from fast import total
        except ImportError:
            total = None
        if __name__ == "__main__":
            demo = 1
        -- broken.py --
        def oops(:
        -- json.py --
        -- orx.yaml --
        main_agent: rounds
        agents:
          rounds: {type: loop, agents: [clerk], should_continue: ⟨warning/wrong-function-kind:shop.orders.again⟩}
          clerk:
            tools:
              - function: shop.⟨error/unknown-python-name:ordres⟩.refund
              - function: shop.⟨error/unknown-python-name:orders⟩
              - function: shop.orders.⟨error/unknown-python-name:Desk⟩.open
              - function: shop.orders.⟨error/unknown-python-name:demo⟩
              - function: shop.orders.total
              - function: broken.anything
              - function: installed.elsewhere
              - function: json.loads
        """)


def test_a_computed_registration_makes_any_name_possible(check):
    check("""
        -- plugins.py --
        for name in names():
            register_provider(name, make(name))
        -- orx.yaml --
        main_agent: lead
        agents:
          lead:
            model: {provider: opnai, name: x}
            tools: [{builtin: ⟨error/unknown-builtin:shel⟩}]
        """)


def test_a_skill_needs_a_source_and_its_folder_needs_a_named_skill_file(check):
    check("""
        -- skills/empty/notes.txt --
        -- skills/nameless/SKILL.md --
        ---
        description: No name here.
        ---
        -- orx.yaml --
        main_agent: lead
        skills:
          a: {name: a, directory: ⟨error/missing-skill-folder:skills/empty⟩}
          b: {name: b, directory: ⟨error/missing-key:skills/nameless⟩}
          ⟨error/missing-key:c⟩: {name: c}
        agents:
          lead: {skills: [a, b, c]}
        """)


def test_findings_that_a_syntax_error_cannot_change_remain(check):
    check("""
        -- orx.yaml --
        main_agent: flow
        agents:
          flow:
            type: sequential
            agents: [⟨error/unknown-agent:writr⟩, writer, critic]
            ⟨warning/unknown-key:descripton⟩: Two steps.
          writer:
            description: ⟨error/syntax-error:"Half a⟩
          critic: {}
        """)


@pytest.mark.parametrize(("bom", "rules"), [("", ["missing-key"]), ("\ufeff", [])])
def test_a_skill_needs_a_name_unless_a_bom_hides_its_front_matter(project, bom, rules):
    files = {
        "orx.yaml": "main_agent: a\nagents: {a: {skills: [s]}}\nskills: {s: {name: s, directory: s}}\n",
        "s/SKILL.md": f"{bom}---\ndescription: d\n---\nText.\n",
    }
    assert project(files).rules() == rules
