"""Findings for states that call another loop."""

import pytest

from support.little_loops import loop_file

DEPLOY_LOOP = loop_file(
    "action: ./push.sh\ncapture: url\nnext: done",
    "parameters:\n  stage: {type: enum, values: [test, live], required: true}\n  copies: {type: integer}",
    name="deploy",
)


@pytest.mark.parametrize(
    "call",
    [
        "loop: deploy",
        'loop: "${context.which}"',
        "loop: .loops/deploy.yaml",
        "loop: ⟨error/unknown-loop:deploy.yaml⟩",
        "loop: ⟨error/unknown-loop:rollback⟩",
        'loop: deploy\nwith: {stage: "${context.stage}", copies: 2}',
        "loop: deploy\nwith: {⟨error/unknown-parameter:stgae⟩: test}",
        "loop: deploy\n⟨error/unbound-parameter:with⟩: {copies: 2}",
        "loop: deploy\nwith: {stage: ⟨error/invalid-value:tset⟩}",
        'loop: deploy\nwith: {stage: test, copies: ⟨error/wrong-type:"2"⟩}',
    ],
)
def test_sub_loops(check, call):
    check(loop_file(f"{call}\non_yes: done") + DEPLOY_LOOP)


def test_sub_loop_saved_as_yml(check):
    sample = check(loop_file("loop: ⟨error/unknown-loop:deploy⟩\non_yes: done") + DEPLOY_LOOP.replace(".yaml", ".yml"))
    assert "`deploy.yml` is not read" in sample.message()


def test_sub_loop_that_only_validation_finds(check):
    caller = loop_file("loop: ⟨warning/unknown-loop:deploy⟩\non_yes: done", name="ops/main")
    check(caller + DEPLOY_LOOP.replace(".loops/", ".loops/ops/"))


@pytest.mark.parametrize(
    "path",
    [
        "run.url.output",
        "events.output",
        "⟨error/unknown-capture:events⟩.url.output",
        "⟨warning/unknown-capture:url⟩.output",
    ],
)
def test_what_a_sub_loop_captured(check, path):
    reader = f'  tell: {{action: "/tell ${{captured.{path}}}", next: done}}\n'
    check(loop_file("loop: deploy\ncapture: events\non_yes: tell", other_states=reader) + DEPLOY_LOOP)


def test_generated_draft_is_found_by_its_name_and_is_not_checked(check):
    check(loop_file("loop: drafted\non_yes: done") + "-- .loops/runs/1/workflow.yaml --\nname: drafted\ninitial: x\n")


def test_with_goes_to_the_fragment(check):
    state = "fragment: call\n⟨warning/inert-key:with⟩: {a: 1}\non_yes: done"
    check(loop_file(state, "fragments: {call: {loop: deploy}}") + DEPLOY_LOOP)
