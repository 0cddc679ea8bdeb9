"""The mistakes that users make in agent configs: where each is shown, how gravely, and what it says."""

import pytest

from support.lllm import agent, config, desk

PARENT = """
    -- configs/shared/parent.yaml --
    global: {model_name: gpt-4o}
    -- packages/tool_kit/configs/defaults.yaml --
    global: {model_name: gpt-4o}
    """
TEAM = """
    -- configs/team.yaml --
    tactic_type: essay
    agent_configs:
      - {name: writer, model_name: gpt-4o, system_prompt: Write.}
      - {name: critic, model_name: gpt-4o, system_prompt: Judge.}
    """


@pytest.mark.parametrize(
    ("written", "meant", "says"),
    [
        ("shared/parnet", "shared/parent", "KeyError"),
        ("shared/parent.yaml", "shared/parent", "no extension"),
        ("./shared/parent", "shared/parent", "inside the configs folder"),
        ("configs/shared/parent", "shared/parent", "inside the configs folder"),
        ("parent", "shared/parent", "not beside this file"),
        ("configs:shared/parent", "shared/parent", "needs a package in front"),
        ("defaults", "K:defaults", "root package only"),
        ("desk:defaults", "K:defaults", "The package `kit` has one"),
        ("tool_kit:defaults", "K:defaults", "not by its folder"),
        ("kit.config:defaults", "K.configs:defaults", "The section for a config is `configs`"),
    ],
)
def test_base_that_finds_nothing(check, written, meant, says):
    made = check(config(f"base: ⟨error/unknown-base:{written}⟩", PARENT))
    assert says in made.message()
    assert made.fix("Change to", "error/unknown-base") == {"configs/default.yaml": f"base: {meant}\n"}


@pytest.mark.parametrize("value", ["2025", "[a, b]", "yes"])
def test_base_that_is_no_text(check, value):
    check(config(f"base: ⟨error/wrong-type:{value}⟩"))


def test_base_in_a_format_that_is_not_read(check):
    made = check(config("base: ⟨error/unknown-base:common⟩", "-- configs/common.json --\n{}"))
    assert "only `.yaml` and `.yml`" in made.message()


def test_no_base_is_suggested_that_would_close_a_cycle(check):
    made = check(config("base: ⟨error/unknown-base:fats⟩", "-- configs/fast.yaml --\nbase: default"))
    assert "Did you mean" not in made.message()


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


def test_every_config_in_a_cycle_gets_the_error_and_its_heir_none(check):
    made = check(
        desk("""
        -- configs/a.yaml --
        base: ⟨error/circular-base:desk:b⟩
        -- configs/b.yaml --
        base: ⟨error/circular-base:desk.configs:a⟩
        -- configs/heir.yaml --
        base: a
        """)
    )
    assert "`a` → `b` → `a`" in made.findings("configs/a.yaml")[0].message


def test_a_dependencys_bare_base_closes_a_cycle_through_the_root(check):
    others = """
        -- packages/tool_kit/configs/fast.yaml --
        base: default
        -- packages/tool_kit/configs/default.yaml --
        global: {}
        """
    made = check(config("base: ⟨error/circular-base:K:fast⟩", others))
    assert "The bare base `default` in `K:fast` is looked up in the root package" in made.message()


@pytest.mark.parametrize(
    ("own", "mark"),
    [("", "error/unknown-base"), ("-- configs/defaults.yaml --\nglobal: {}\n", "warning/captured-by-root")],
)
def test_a_dependencys_bare_base_is_shown_on_the_roots_base_line(check, own, mark):
    others = "-- packages/tool_kit/configs/fast.yaml --\nbase: defaults\n"
    others += "-- packages/tool_kit/configs/defaults.yaml --\nglobal: {}\n"
    made = check(config(f"base: ⟨{mark}:K:fast⟩", others + own))
    assert "`defaults`" in made.message()


def test_a_dependencys_bare_prompt_is_lost(check):
    others = """
        -- packages/tool_kit/configs/team.yaml --
        agent_configs: [{name: scout, model_name: gpt-4o, system_prompt_path: scout/system}]
        """
    assert "`scout/system`" in check(config("base: ⟨error/unknown-prompt:K:team⟩", others)).message()


def test_a_base_that_does_not_parse(project):
    broken = "-- configs/own.yaml --\nglobal: {\n-- packages/tool_kit/configs/theirs.yaml --\nglobal: {"
    assert project(config("base: own", broken)).rules("configs/default.yaml") == []
    assert project(config("base: K:theirs", broken)).rules("configs/default.yaml") == ["broken-base"]


def test_a_mistake_in_the_roots_own_base_is_shown_there_only(check):
    others = """
        -- configs/parent.yaml --
        agent_configs: [{name: a, model_name: gpt-4o, system_prompt_path: ⟨error/unknown-prompt:nothing⟩}]
        """
    check(config("base: parent", others))


@pytest.mark.parametrize(
    "written", ["writer", "roles/writer.py", "prompts/roles/writer", "prompts:roles/writer", "roles"]
)
def test_prompt_path_that_finds_nothing(check, written):
    made = check(agent(f"system_prompt_path: ⟨error/unknown-prompt:{written}⟩"))
    assert made.message().endswith("Did you mean `roles/writer`?")


def test_markdown_prompt(check):
    made = check(agent("system_prompt_path: ⟨error/unknown-prompt:critic⟩", "-- prompts/critic.md --\nJudge."))
    assert "despite the guide" in made.message()
    assert "`critic/system`" in made.message()


def test_child_lists_one_agent_expecting_a_merge_by_name(check):
    made = check(
        config(
            """
            base: team
            ⟨error/missing-agent:agent_configs⟩:
              - name: ⟨error/missing-prompt:writer⟩
                model_name: gpt-4o-mini
            """,
            TEAM,
        )
    )
    assert all("replaces" in finding.message for finding in made.findings("configs/default.yaml"))


def test_an_inherited_agent_that_loses_its_model(check):
    others = """
        -- configs/parent.yaml --
        global: {model_name: gpt-4o}
        agent_configs: [{name: writer, system_prompt: Write.}]
        """
    check(config("⟨error/missing-model:base⟩: parent\nglobal: {model_name: null}", others))


@pytest.mark.parametrize(
    "entry",
    [
        "{name: ⟨error/missing-model:writer⟩, system_prompt: Write.}",
        "{name: ⟨error/missing-prompt:writer⟩, model_name: gpt-4o}",
        "⟨error/missing-key:{model_name: gpt-4o, system_prompt: Write.}⟩",
        "{name: ⟨error/wrong-type:no⟩, model_name: gpt-4o, system_prompt: Write.}",
        "{⟨error/unknown-key:nmae⟩: writer, model_name: gpt-4o, system_prompt: Write.}",
        "{name: writer, ⟨error/unknown-key:modle_name⟩: gpt-4o, system_prompt: Write.}",
        "{name: writer, ⟨error/unknown-key:model⟩: gpt-4o, system_prompt: Write.}",
        "⟨error/wrong-type:writer⟩",
    ],
)
def test_incomplete_agent(check, entry):
    check(config(f"agent_configs:\n  - {entry}"))


def test_misspelt_agent_name(check):
    made = check(
        config("""
        tactic_type: essay
        global: {model_name: gpt-4o, system_prompt: Help.}
        agent_configs: [{name: ⟨error/missing-agent:writter⟩}, {name: critic}]
        """)
    )
    assert "{name: writer}" in made.fix("Change to", "error/missing-agent")["configs/default.yaml"]


def test_agent_that_yaml_reads_as_a_boolean(check):
    others = """
        -- tactics/vote.py --
        from lllm.runtimes.native import NativeTactic
        class Vote(NativeTactic):
            name = "vote"
            agent_group = ["no"]
        """
    body = "tactic_type: vote\nagent_configs: [{name: ⟨error/missing-agent:no⟩, model_name: m, system_prompt: Vote.}]"
    assert "Without quotes" in check(config(body, others)).message()


@pytest.mark.parametrize(
    "body",
    [
        "tactic_type: essay\n⟨error/missing-agent:agent_group_configs⟩:\n  writer: {}",
        "⟨warning/misplaced-key:agent_group_configs⟩:\n  writer: {}",
        "tactic_type: essay\n⟨error/wrong-type:agent_configs⟩:\n  writer: {}",
        "⟨error/wrong-type:agent_configs⟩:\nmax_workers: 2",
        "⟨error/wrong-type:global⟩:\nagent_configs: [{name: a, model_name: m, system_prompt: Hi.}]",
        "⟨error/wrong-type:# nothing yet⟩",
        "agent_configs: ⟨error/wrong-type:false⟩",
        "tactic_type: ⟨error/unknown-tactic:Essay⟩",
        "invoker: ⟨error/unknown-invoker:openai⟩\nagent_configs: [{name: a, model_name: m, system_prompt: Hi.}]",
        "invoker: ⟨error/wrong-type:null⟩\nagent_configs: [{name: a, model_name: m, system_prompt: Hi.}]",
        "⟨warning/misplaced-key:model_name⟩: gpt-4o\n⟨warning/misplaced-key:tools⟩: []",
        "⟨warning/unknown-key:globals⟩: {model_name: gpt-4o}",
        "max_workers: 2\n⟨warning/duplicate-key:max_workers⟩: 3",
    ],
)
def test_top_level_mistake(project, body):
    made = project(config(body))
    wanted = [
        (mark.name, made.files[mark.file].count("\n", 0, mark.start) + 1) for mark in made.marks if "/" in mark.name
    ]
    assert [(f"{one.severity.name.lower()}/{one.rule}", one.span.line) for one in made.findings()] == wanted


@pytest.mark.parametrize(
    "text", ["base: A: default", "a: 1\n---\nb: 2", "global:\n\tmodel_name: m", "a: !env X", "a: ="]
)
def test_yaml_that_pyyaml_rejects(project, text):
    assert project(config(text)).rules() == ["syntax-error"]


@pytest.mark.parametrize(
    "lines",
    [
        "⟨error/wrong-type:model_args⟩:",
        "model_args: ⟨error/wrong-type:[a]⟩",
        "api_type: ⟨error/invalid-value:responses⟩",
        "max_interrupt_steps: ⟨error/wrong-type:'5'⟩",
        "max_interrupt_steps: ⟨error/wrong-type:5.0⟩",
        "max_interrupt_steps: ⟨error/invalid-value:-1⟩",
        "max_llm_recall: ⟨error/wrong-type:many⟩",
        "max_llm_recall: ⟨error/wrong-type:2.5⟩",
        "skills: ⟨error/wrong-type:true⟩",
        "⟨error/unknown-key:on⟩: start\n⟨warning/unknown-key:seed⟩: 1",
        "proxy: ⟨error/wrong-type:true⟩",
        "proxy: {cutoff_date: ⟨error/wrong-type:2024-01-31⟩}",
        "proxy: {cutoff_date: ⟨error/invalid-value:June 2024⟩}",
        "proxy: {prompt_template: 'Use ⟨error/stray-brace:{apis}⟩'}",
        "proxy: {activate_proxies: ⟨error/wrong-type:null⟩}\ntools: [desk.proxies:market]",
        "context_manager: {type: ⟨error/unknown-context-manager:summary⟩}",
        "context_manager: {type: default, max_tokens: ⟨error/wrong-type:128k⟩}",
        "system_prompt: 'Reply as ⟨error/stray-brace:{\"label\": 1}⟩'",
        "system_prompt: Fill in ⟨error/stray-brace:{}⟩",
        "system_prompt: End with ⟨error/stray-brace:}⟩",
        "⟨warning/unknown-key:max_interupt_steps⟩: 9",
        "⟨warning/unknown-key:temperature⟩: 0.2",
        "⟨warning/unknown-key:max_rate_limit_retries⟩: 2",
        "model_args: {⟨warning/reserved-model-argument:model⟩: o3}",
        "model_args: {temperature: ⟨warning/number-read-as-text:1e-3⟩, top_k: ⟨warning/number-read-as-text:1.0e3⟩}",
        "max_interrupt_steps: ⟨warning/surprising-limit:0⟩",
        "max_interrupt_steps: ⟨warning/wrong-type:true⟩",
        "skills: [⟨warning/unknown-skill:tone⟩]",
        "skills: ['⟨warning/unknown-skill:*⟩']",
        "⟨warning/hidden-prompt:system_prompt_path⟩: gone\nsystem_prompt: Write.",
        "⟨warning/inactive-context-manager:context_manager⟩: {max_tokens: 9000}",
        "context_manager: ⟨warning/wrong-type:default⟩",
        "context_manager: {type: default, ⟨warning/unknown-key:max_token⟩: 9000}",
        "context_manager: {type: default, max_tokens: ⟨warning/surprising-limit:4000⟩}",
        "context_manager: {type: none, max_tokens: ⟨warning/wrong-type:128k⟩}",
        "proxy: {⟨warning/unknown-key:time_out⟩: 9}",
        "proxy: {exec_env: ⟨warning/invalid-value:jupiter⟩}",
        "proxy: {timeout: ⟨warning/wrong-type:30s⟩, deploy_mode: ⟨warning/wrong-type:'false'⟩}",
        "proxy: {activate_proxies: ⟨warning/wrong-type:market⟩}",
        "proxy: {activate_proxies: [⟨warning/unknown-proxy:desk:market⟩, ⟨warning/unknown-proxy:fred⟩]}",
        "max_exception_retry: ⟨hint/wrong-type:'3'⟩",
    ],
)
def test_mistake_in_an_agent(check, lines):
    check(agent(lines))


@pytest.mark.parametrize(
    "lines",
    [
        "model_name: ollama/llama3:8b\napi_type: response\nextra_settings: [anything]",
        "system_prompt: 'On {topic}, reply as {{\"label\": 1}}'",
        "system_prompt: null\nsystem_prompt_path: desk.prompts:roles/writer",
        "tools: null\nskills: null\nproxy: false\ncontext_manager: null",
        "skills: '*'",
        "skills: [house-tone, skill_01abc, 'https://example.com/SKILL.md']",
        "proxy: {activate_proxies: [market, desk.proxies:market], exec_env: null, cutoff_date: '2024-01-31'}",
        "context_manager: {type: 'null'}",
        "model_args: {temperature: 1.0e-3, seed: '1e3', anything: {at: all}}",
    ],
)
def test_agent_that_works(project, lines):
    assert project(agent(lines)).findings() == []


def test_json_in_a_python_prompt(check):
    others = """
        -- prompts/judge.py --
        from lllm.runtimes.native import Prompt
        judge = Prompt(path="system", prompt='Reply as {"score": 1}')
        """
    check(agent("system_prompt_path: ⟨error/stray-brace:judge/system⟩", others))


def test_inline_prompt_hides_a_path_only_from_a_layer_that_is_no_stronger(check):
    check(
        desk("""
        -- configs/overridden.yaml --
        global: {model_name: gpt-4o, system_prompt_path: roles/writer}
        agent_configs: [{name: writer}, {name: critic, system_prompt: Judge.}]
        -- configs/parent.yaml --
        agent_configs: [{name: writer, model_name: gpt-4o, system_prompt_path: roles/writer}]
        -- configs/hidden.yaml --
        base: parent
        global: {⟨warning/hidden-prompt:system_prompt⟩: Help.}
        """)
    )


def test_repeated_unused_and_redundant(check):
    check(
        config("""
        tactic_type: essay
        global: {model_name: gpt-4o, system_prompt: Help.}
        agent_configs:
          - name: writer
          - name: ⟨warning/duplicate-agent:writer⟩
          - name: critic
            ⟨hint/redundant-override:model_name: gpt-4o⟩
          - name: ⟨hint/unused-agent:spare⟩
            api_type: ⟨hint/invalid-value:chat⟩
        """)
    )


def test_a_wrong_value_is_an_error_only_if_some_agent_gets_it(check):
    check(
        desk("""
        -- configs/inherited.yaml --
        global: {api_type: ⟨error/invalid-value:chat⟩}
        -- configs/heir.yaml --
        base: inherited
        agent_configs: [{name: a, model_name: m, system_prompt: Hi.}]
        -- configs/alone.yaml --
        global: {api_type: ⟨warning/invalid-value:chat⟩}
        """)
    )


def test_moving_a_key_takes_its_comment_along(project):
    made = project(agent("⟨:max_tokens⟩: 4000  # enough\nmodel_args:\n  seed: 1"))
    assert "context_manager" not in made.message()
    assert "      seed: 1\n      max_tokens: 4000  # enough\n" in made.fix("Move")["configs/default.yaml"]


def test_false_is_not_quoted_unasked(project):
    (finding,) = project(agent("system_prompt: false")).findings()
    assert [(fix.title, fix.is_safe) for fix in finding.fixes] == [("Quote `false`", False), ("Write `null`", False)]
