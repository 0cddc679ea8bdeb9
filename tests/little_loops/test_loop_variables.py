"""Findings for `${...}` variables and captures."""

import pytest

from support.little_loops import loop_file


@pytest.mark.parametrize(
    "text",
    [
        "⟨error/bad-interpolation:${HOME}⟩",
        "⟨error/bad-interpolation:${HOME?}⟩",
        "⟨error/bad-interpolation:${contxt.branch}⟩",
        "⟨error/bad-interpolation:${file%.py}⟩",
        "⟨error/bad-interpolation:${DIR:-.}⟩",
        "⟨error/bad-interpolation:${context.dir:-.}⟩",
        "⟨error/bad-interpolation:${state.iteratoin}⟩",
        "⟨error/bad-interpolation:${prev.outptu}⟩",
        "⟨error/bad-interpolation:${param.jobs}⟩",
        "⟨error/bad-interpolation:${env.A?:default=b}⟩",
        "⟨error/bad-interpolation:${context.a:default=${context.b}⟩}",
        "⟨error/doubled-dollar:$$⟩LOOP_USING_LIBRARY",
        "${captured.⟨error/unknown-capture:lgo⟩.output:shell}",
        "${captured.log.⟨error/bad-interpolation:outptu⟩:shell}",
        "${context.⟨hint/undeclared-context:run_dri⟩:shell}",
        "${contxt.branch?} ${captured.later.output:default=0:shell} ${messages.last(3)} ${messages}",
        "${context.given:shell} ${context.host:port:shell} ${context.url:default=http://localhost:shell}",
        "⟨error/bad-interpolation:${context.given:shel}⟩",
        "⟨error/bad-interpolation:${captured.log.output:Shell}⟩",
        "⟨error/bad-interpolation:${captured.log.output:quote}⟩",
        "⟨error/bad-interpolation:${env.CI:defualt=no}⟩",
        "⟨error/bad-interpolation:${context.given:default}⟩",
        "⟨error/bad-interpolation:${context.given:0:7}⟩",
        "⟨warning/bad-interpolation:${prev.output:shel?}⟩",
        "$${HOME} $${DIR:-.} $HOME $(date) $$ ${unclosed",
    ],
)
def test_variables_in_an_action(check, text):
    check(loop_file(f"action: |\n  echo é\n  echo {text}\ncapture: log\nnext: done"))


def test_lint_switches_turn_checks_off(check):
    switches = "shell_pid_ok: true\ncapture_reachability_ok: true\nevaluate_unknown_keys_ok: true"
    check(
        loop_file(
            "action: echo $$PID ${captured.seeded.output:shell}\nevaluate: {type: exit_code, a: 1}\nnext: done",
            switches,
        )
    )


def test_a_source_that_fails_only_warns(check):
    sample = check(loop_file('evaluate: {type: classify, source: "⟨warning/bad-interpolation:${OUT}⟩"}\non_yes: done'))
    assert "evaluated instead" in sample.message()


def test_validation_stops_a_captures_name_at_a_hyphen(check):
    sample = check(
        loop_file("action: echo ${captured.⟨error/unknown-capture:my⟩-log.output:shell}\ncapture: my-log\nnext: done")
    )
    assert "hyphen" in sample.message()


def test_bypassed_capture_shows_a_run_that_skips_it(check):
    other_states = (
        "  explain: {action: ./why.sh, capture: why, next: send}\n"
        '  send: {action: "echo ${captured.⟨warning/bypassed-capture:why⟩.output:shell}", next: done}\n'
    )
    sample = check(loop_file("on_yes: send\non_no: explain", other_states=other_states))
    assert "`run` → `send`" in sample.message()


def test_a_misspelt_suffix_is_fixed_in_place(project):
    sample = project(loop_file("action: echo ${context.⟨:a⟩:shel:default=b}\nnext: done"))
    assert "echo ${context.a:shell:default=b}\n" in sample.fix("`shell`")[".loops/main.yaml"]
