"""The structural rules of one loop, and the mistakes that little-loops keeps quiet about."""

import pytest

from support.little_loops import loop_file


@pytest.mark.parametrize(
    "state",
    [
        "next: ⟨error/unknown-state:dnoe⟩",
        "next: ⟨error/unknown-state:elsewhere⟩",
        'next: "⟨error/unknown-state:${context.where}⟩"',
        "on_yes: done\non_flaky: ⟨error/unknown-state:rnu⟩",
        "route: {ok: done, _error: ⟨error/unknown-state:rnu⟩}",
        "on_yes: ⟨error/wrong-type:yes⟩\non_no: done",
        "on_yes: done\non_no: ⟨warning/wrong-type:no⟩",
        "next: ⟨error/wrong-type:[done]⟩",
        "route: {⟨error/wrong-type:yes⟩: done}",
        "⟨error/wrong-type:route⟩:\nnext: done",
        "⟨error/unknown-key:nxt⟩: done",
        "on_yes: done\non_no: $current",
        "next: ⟨warning/route-never-fires:$current⟩\non_error: done",
        "next: done\n⟨warning/route-never-fires:on_no⟩: run",
        "⟨hint/route-never-fires:on_blocked⟩: run\nnext: done",
        "route: {ok: done}\n⟨warning/route-never-fires:on_yes⟩: done",
        "route: {ok: done}\non_error: run",
        "route: {⟨warning/route-never-fires:default⟩: done}",
        "route: {ok: done, ⟨warning/route-never-fires:_other⟩: nowhere}",
        "⟨warning/route-never-fires:on_sucess⟩: done",
        "evaluate: {type: classify}\non_go: done",
        "on_yes: done\n⟨warning/route-never-fires:on_success⟩: run",
        "loop: docs-sync\n⟨warning/route-never-fires:next⟩: done",
        "loop: docs-sync\non_yes: done\non_timeout: done",
    ],
)
def test_routes(check, state):
    check(loop_file(state))


@pytest.mark.parametrize(("top_level", "severity"), [("", "error"), ("evidence_contract_ok: true", "warning")])
def test_an_evaluators_prompt_must_be_text(check, top_level, severity):
    check(
        loop_file(f"evaluate: {{type: llm_structured, prompt: ⟨{severity}/wrong-type:2.5⟩}}\non_yes: done", top_level)
    )


@pytest.mark.parametrize(
    "keys",
    [
        "⟨error/missing-key:max_retries⟩: 2",
        "⟨error/missing-key:on_retry_exhausted⟩: done",
        "⟨error/missing-key:max_rate_limit_retries⟩: 2",
        "⟨error/missing-key:on_rate_limit_exhausted⟩: done",
        "⟨error/unknown-key:max_retrys⟩: 2\non_retry_exhausted: done",
        "max_retries: ⟨error/invalid-value:0⟩\non_retry_exhausted: done",
        "⟨error/missing-key:retryable_exit_codes⟩: [75]",
        "throttle: {normal_max: 4, ⟨error/limits-out-of-order:warn_max⟩: 4}",
        "throttle: {normal_max: 9, hard_max: 3}",
        "throttle: {hard_max: ⟨error/wrong-type:2.5⟩}",
        "cost_ceiling: {cost_warn_at: 3, ⟨error/limits-out-of-order:cost_ceiling_per_state⟩: 2}",
        'cost_ceiling: {cost_warn_at: ⟨warning/wrong-type:"3"⟩}',
        "⟨error/missing-key:with⟩: {a: 1}",
        "⟨error/missing-key:worktree⟩: side",
        "⟨error/missing-key:params⟩: {a: 1}",
        "action: make\n⟨error/missing-key:model_hint⟩: coding",
        "action: /ll:commit\nmodel_hint: ⟨error/invalid-value:codng⟩",
        "action: /ll:commit\n⟨error/incompatible-keys:scopes⟩: [github]",
        "scopes: [⟨error/invalid-value:gitlab⟩]",
        "action_type: shell\n⟨warning/inert-key:model⟩: opus",
        "action_type: my_extension",
        "append_to_messages: ⟨error/invalid-value:a note⟩",
        'append_to_messages: "⟨warning/bad-interpolation:${NO_ACTION}⟩"',
        "⟨warning/unknown-key:with_⟩: {a: 1}",
        "description: Harmless",
        "⟨error/wrong-type:404⟩: done",
        "evaluate: ⟨error/wrong-type:exit_code⟩",
        "⟨error/missing-key:evaluate⟩: {pattern: x}",
        "evaluate: {type: ⟨error/invalid-value:exitcode⟩}",
        "⟨error/missing-key:evaluate⟩: {type: output_json, operator: eq}",
        "evaluate: {type: output_contains, ⟨error/unknown-key:patern⟩: x}",
        "evaluate: {type: exit_code, ⟨warning/unknown-key:negat⟩: true}",
        "evaluate: {type: llm_structured, min_confidence: ⟨error/invalid-value:70⟩}",
        "evaluate: {type: exit_code, min_confidence: ⟨warning/invalid-value:70⟩}",
        "action: /ll:commit\n⟨error/blocking-lint:tools⟩: [Read]",
        "action: |\n  make  ⟨error/blocking-lint:# ll-lint: mr11-ok(context.a) trust me⟩",
        "action: |\n  make ${context.a}  # ll-lint: mr11-ok(context.a) see BUG-12",
    ],
)
def test_keys_of_a_state(check, keys):
    check(loop_file(f"{keys}\nnext: done"))


@pytest.mark.parametrize(
    "state",
    [
        "loop: docs-sync\n⟨error/incompatible-keys:action⟩: make\non_yes: done",
        "loop: docs-sync\nwith: {a: 1}\n⟨error/incompatible-keys:context_passthrough⟩: true\non_yes: done",
        "⟨error/missing-key:action_type⟩: human_approval\naction: Ship it?\non_yes: done",
        'action_type: human_approval\naction: Ship it?\ntimeout: 60\nroute: {"yes": done, "no": run}',
        "type: learning\n⟨error/missing-key:learning⟩: {}\non_yes: done\non_no: done",
        "type: learning\n⟨error/missing-key:learning⟩: {targets: [httpx]}\non_yes: done",
        "type: learning\nlearning: {targets: [a], max_retries: ⟨error/invalid-value:-1⟩}\non_yes: done\non_no: done",
    ],
)
def test_special_states(check, state):
    check(loop_file(state))


@pytest.mark.parametrize(
    "top_level",
    [
        "max_steps: ⟨error/invalid-value:0⟩",
        'max_steps: ⟨error/wrong-type:"50"⟩',
        "max_steps: ⟨warning/wrong-type:2.5⟩",
        "⟨warning/unknown-key:max_step⟩: 5",
        "⟨error/wrong-type:context⟩:",
        "import: ⟨error/wrong-type:lib/common.yaml⟩",
        "on_handoff: ⟨error/invalid-value:done⟩",
        "on_max_steps: ⟨error/unknown-state:dnoe⟩",
        "visibility: ⟨warning/invalid-value:private⟩",
        "circuit: {repeated_failure: {on_repeated_failure: abort}}",
        "circuit: {repeated_failure: {on_repeated_failure: ⟨error/unknown-state:stop⟩}}",
        "host_guard: {pressure_state: unused}",
        "⟨error/missing-key:host_guard⟩: {on_pressure: route}",
        "host_guard: {⟨error/limits-out-of-order:warn_pct⟩: 90}",
        "llm: {model: opus, ⟨error/incompatible-keys:model_hint⟩: null}",
        "⟨error/missing-key:artifact_mode⟩: template",
        "artifact_output: {from: site/, on: [done]}",
        "parameters: {⟨error/missing-key:depth⟩: {default: 1}}",
        "parameters: {⟨error/missing-key:mode⟩: {type: enum}}",
        "parameters: {depth: {type: integer, default: ⟨error/wrong-type:deep⟩}}",
        "parameters: {depth: {type: integer, required: true, ⟨error/incompatible-keys:default⟩: 1}}",
        "⟨warning/inert-key:state_defs⟩: {run: {timeout: 5}}",
        "fragments: {unused: {max_retries: ⟨warning/invalid-value:0⟩, next: nowhere}}",
    ],
)
def test_top_level(check, top_level):
    check(loop_file(top_level=top_level))


def test_states_that_are_empty_or_have_no_way_out(check):
    check(loop_file(other_states="  ⟨error/wrong-type:empty⟩:\n  ⟨error/dead-end-state:stuck⟩: {on_error: done}\n"))


def test_a_misspelt_target_does_not_also_make_a_state_unreachable(check):
    check(loop_file("next: ⟨error/unknown-state:tidi⟩", other_states="  tidy: {next: done}\n"))


def test_a_misspelt_terminal_is_one_finding(check):
    check("-- .loops/a.yaml --\nname: a\ninitial: b\nstates:\n  b: {⟨error/unknown-key:termnal⟩: true}\n")


@pytest.mark.parametrize(
    "flow",
    [
        "[run, done]",
        '[run, "", done]',
        '["run?done:run", done]',
        '["run?⟨error/unknown-state:dnoe⟩:run", done]',
        '[⟨error/invalid-value:"run?done"⟩, done]',
        "⟨error/invalid-value:[]⟩",
        "[run, done]\nstate_defs: {⟨warning/inert-key:rnu⟩: {action: make}}",
        "[run, done]\nstate_defs: {run: {⟨warning/route-never-fires:on_no⟩: run}}",
        "[run, done]\n⟨warning/inert-key:states⟩: {run: {next: nowhere}}",
    ],
)
def test_flow(check, flow):
    check(f"-- .loops/a.yaml --\nname: a\ninitial: run\nflow: {flow}\n")


def test_a_name_must_be_text_only_beside_artifact_output(check):
    check(loop_file().replace("name: main", "name: ⟨warning/wrong-type:no⟩"))
    check(loop_file(top_level="artifact_output: site/").replace("name: main", "name: ⟨error/wrong-type:no⟩"))


def test_an_empty_list_as_action_crashes_only_the_search_for_harness_files(check):
    check(loop_file("action: ⟨error/wrong-type:[]⟩\nnext: done"))
    check(loop_file("action: ⟨warning/wrong-type:[]⟩\nnext: done", "meta_self_eval_ok: true"))


def test_quoting_a_false_route_is_not_done_unasked(check):
    findings = check(loop_file("on_yes: done\non_no: ⟨warning/wrong-type:no⟩")).findings()
    (finding,) = [finding for finding in findings if finding.rule == "wrong-type"]
    assert finding.fixes
    assert not any(fix.is_safe for fix in finding.fixes)
