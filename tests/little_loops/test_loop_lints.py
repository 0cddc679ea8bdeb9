"""The warnings of `ll-loop validate`, beyond the plain forms in the rules' examples."""

import pytest

from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.workspace import Workspace
from support.little_loops import child_file, loop_file

RULES = Workspace(FRAMEWORKS).rules
MAIN = ".loops/main.yaml"


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ("unquoted-interpolation", "unsafe_context_interpolation_ok"),
        ("unused-lint-comment", "unsafe_context_interpolation_ok"),
        ("unrouted-verdict", "partial_route_ok"),
        ("shared-tmp-path", "shared_state_ok"),
        ("swallowed-parse-error", "parse_swallow_ok"),
        ("no-evidence-request", "evidence_contract_ok"),
        ("evaluator-continues-session", "session_mode_ok"),
        ("haiku-generator", "haiku_generator_ok"),
        ("suppressed-catalog", "pruning_profile_ok"),
        ("unreported-abandonment", "abandonment_verdict_ok"),
        ("unscored-dimension", "policy_dims_scored_ok"),
        ("no-baseline", "meta_self_eval_ok"),
        ("unverified-image-check", "meta_self_eval_ok"),
        ("patched-generated-file", "generator_fix_ok"),
        ("overwritten-artifact", "artifact_versioning"),
        ("copied-validator-table", "gate_completeness_ok"),
    ],
)
def test_a_top_level_key_turns_a_lint_off(project, rule, key):
    ((name, text),) = RULES[rule].bad.items()
    assert project({name: f"{key}: false\n{text}"}).rules() == [rule]
    assert project({name: f"{key}: true\n{text}"}).rules() == []


@pytest.mark.parametrize(
    ("state", "top_level"),
    [
        ("action: /ll:commit\n⟨warning/unrouted-verdict:on_success⟩: done\non_partial: run", ""),
        ("action: /ll:commit\non_yes: done\non_failure: run\n⟨warning/route-never-fires:on_partal⟩: run", ""),
        ("action: /ll:commit\nevaluate: {type: exit_code}\non_yes: done", ""),
        ("evaluate: {type: classify}\n⟨warning/unrouted-verdict:route⟩: {ok: done}", ""),
        ("evaluate: {type: classify}\nroute: {ok: done, ⟨warning/route-never-fires:default⟩: run}", ""),
        ("evaluate: {type: ⟨warning/unrouted-verdict:llm_structured⟩}\nroute: {_: done}", ""),
        ("evaluate: {type: llm_structured}\nroute: {_: done, cannot_judge: run}", ""),
        ("evaluate: {type: exit_code, abstain_on_exit_3: ⟨warning/unrouted-verdict:true⟩}\non_yes: done", ""),
        ("evaluate: {type: exit_code, abstain_on_exit_3: true}\non_yes: done", "abstention_route_ok: true"),
        ("action: ⟨hint/recommended-key:/ll:commit⟩\nnext: done", "description: A\nscope: [.]"),
        ("action: ⟨warning/suppressed-catalog:/ll:commit⟩\nnext: done", "pruning_profile: {suppress_catalog: true}"),
        ("action: /ll:commit\npruning_profile: {}\nnext: done", "pruning_profile: {suppress_catalog: true}"),
        ("action: /ll:commit\nmodel_hint: burst\nnext: done", ""),
        ("action: ./try.sh ⟨warning/unreported-abandonment:max_step_attempts⟩\nnext: done", ""),
        ("action: |\n  ./try.sh max_step_attempts\n  echo '{\"abandoned\": 1}'\nnext: done", ""),
        ("tamper_guard: ⟨warning/invalid-value:stop⟩\nnext: done", "prepatch_check: stop\nprepatch_check_ok: true"),
        ("tamper_guard: stop\nnext: done", "tamper_guard_ok: true"),
        ("action: make\nnext: done", "llm: {⟨warning/inert-key:model_hint⟩: coding}"),
        ("action: /ll:commit\nnext: done", "llm: {model_hint: coding}"),
        ("next: done", "input_key: suite\n⟨warning/unknown-key:required_input⟩: [suite]"),
        ("action: make > ${context.run_dir}/page.html\nnext: done", "category: harness"),
        ("action: echo 1 > rubric-dim-speed.txt\nnext: done", "context: {policy_rules: 'speed:>1 -> done'}"),
        ("next: done", "context: {policy_rules: 'aggregate:>1 & ⟨warning/unscored-dimension:speed⟩:<2 -> done'}"),
        ("next: done", "context: {policy_rules: 'speed:>fast -> done'}"),
    ],
)
def test_lints(check, state, top_level):
    check(loop_file(state, top_level))


def test_an_artifact_is_overwritten_only_on_a_cycle(check):
    write = "{action: 'make > ⟨warning/overwritten-artifact:${context.run_dir}/a.svg⟩', next: judge}"
    others = (
        f"  draw: {write}\n"
        "  judge: {action: ./judge.sh, on_yes: keep, on_no: draw}\n"
        "  keep: {action: 'make > ${context.run_dir}/b.svg', next: done}\n"
    )
    check(loop_file("action: make > ${context.run_dir}/c.svg\nnext: draw", "category: harness", others))


def test_the_artifact_of_a_loop_that_another_calls(check):
    caller = loop_file("loop: site\non_yes: done")
    check(loop_file(top_level="⟨warning/inert-key:artifact_output⟩: out.html", name="site") + caller)
    check(loop_file(top_level="artifact_output: out.html", name="other") + loop_file(name="site") + caller)


def test_a_failure_state_that_is_never_reached_is_one_finding(check):
    check(loop_file(other_states="  ⟨warning/unreachable-state:failed⟩: {terminal: true}\n"))


def test_text_that_the_index_of_built_in_loops_leaves_out_is_not_judged(check):
    state = "states:\n  extra: {action: ./try.sh max_step_attempts, next: done}\non_max_steps: extra"
    check(child_file(f"llm: {{model_hint: coding}}\n{state}", parent="docs-sync"))


def test_an_edit_to_a_top_level_setting_reaches_a_state_that_was_clean(project):
    state = "action: make\nevaluate: {type: llm_structured}\nroute: {_: done, _error: done}"
    sample = project(loop_file(state, "session_mode: fresh"))
    text = sample.files[MAIN]
    for mode, rules in (("fresh", []), ("continue", ["evaluator-continues-session"]), ("fresh", [])):
        sample.workspace.edit(sample.root / MAIN, text.replace("fresh", mode))
        assert sample.rules(MAIN) == rules
