"""Mistakes in agents and at a config's top level: where each is shown, how severe it is, and what it says."""

import pytest

from support.lllm import agent, config, desk


@pytest.mark.parametrize(
    "written", ["writer", "roles/writer.py", "prompts/roles/writer", "prompts:roles/writer", "roles"]
)
def test_prompt_path_that_finds_nothing(check, written):
    sample = check(agent(f"system_prompt_path: ⟨error/unknown-prompt:{written}⟩"))
    assert sample.message().endswith("Did you mean `roles/writer`?")


def test_markdown_prompt(check):
    sample = check(agent("system_prompt_path: ⟨error/unknown-prompt:critic⟩", "-- prompts/critic.md --\nJudge."))
    assert "only `Prompt` objects" in sample.message()
    assert "`critic/system`" in sample.message()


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
        "⟨warning/misplaced-key:model_name⟩: gpt-99\n⟨warning/misplaced-key:tools⟩: []",
        "⟨warning/unknown-key:globals⟩: {model_name: gpt-99}",
        "max_workers: 2\n⟨warning/duplicate-key:max_workers⟩: 3",
    ],
)
def test_top_level_mistake(project, body):
    sample = project(config(body))
    expected = []
    for mark in sample.marks:
        if "/" in mark.name:
            line = sample.files[mark.file].count("\n", 0, mark.start) + 1
            expected.append((mark.name, line))
    actual = [(f"{finding.severity.name.lower()}/{finding.rule}", finding.span.line) for finding in sample.findings()]
    assert actual == expected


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
        "model_args: {⟨warning/reserved-model-argument:model⟩: o9}",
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
        global: {model_name: gpt-99, system_prompt_path: roles/writer}
        agent_configs: [{name: writer}, {name: critic, system_prompt: Judge.}]
        -- configs/parent.yaml --
        agent_configs: [{name: writer, model_name: gpt-99, system_prompt_path: roles/writer}]
        -- configs/hidden.yaml --
        base: parent
        global: {⟨warning/hidden-prompt:system_prompt⟩: Help.}
        """)
    )


def test_repeated_unused_and_redundant(check):
    check(
        config("""
        tactic_type: essay
        global: {model_name: gpt-99, system_prompt: Help.}
        agent_configs:
          - name: writer
          - name: ⟨warning/duplicate-agent:writer⟩
          - name: critic
            ⟨hint/redundant-override:model_name: gpt-99⟩
          - name: ⟨hint/unused-agent:spare⟩
            api_type: ⟨hint/invalid-value:chat⟩
        """)
    )


def test_a_wrong_value_is_an_error_only_if_some_agent_gets_it(check):
    check(
        desk("""
        -- configs/inherited.yaml --
        global: {api_type: ⟨error/invalid-value:chat⟩}
        -- configs/child.yaml --
        base: inherited
        agent_configs: [{name: a, model_name: m, system_prompt: Hi.}]
        -- configs/alone.yaml --
        global: {api_type: ⟨warning/invalid-value:chat⟩}
        """)
    )


def test_false_is_not_quoted_unasked(project):
    (finding,) = project(agent("system_prompt: false")).findings()
    assert [(fix.title, fix.is_safe) for fix in finding.fixes] == [("Quote `false`", False), ("Write `null`", False)]
