"""The structural rules of loops, and the mistakes that little-loops keeps quiet about."""

import textwrap

import pytest

from agent_config_ls.syntax import limits


def loop(state="next: done", top="", others="", name="main"):
    """A loop whose first state, `run`, has these lines."""
    body = textwrap.indent(textwrap.dedent(state).strip("\n"), "    ")
    top = f"{top}\n" if top else ""
    return (
        f"-- .loops/{name}.yaml --\nname: {name}\n{top}initial: run\n"
        f"states:\n  run:\n{body}\n{others}  done: {{terminal: true}}\n"
    )


def heir(text, name="child", parent="main"):
    return f"-- .loops/{name}.yaml --\nname: {name}\nfrom: {parent}\n{text}\n"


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
    check(loop(state))


@pytest.mark.parametrize(("top", "severity"), [("", "error"), ("evidence_contract_ok: true", "warning")])
def test_a_judges_prompt_must_be_text(check, top, severity):
    check(loop(f"evaluate: {{type: llm_structured, prompt: ⟨{severity}/wrong-type:2.5⟩}}\non_yes: done", top))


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
        "action: |\n  make  # ll-lint: mr11-ok(context.a) see BUG-12",
    ],
)
def test_keys_of_a_state(check, keys):
    check(loop(f"{keys}\nnext: done"))


@pytest.mark.parametrize(
    "state",
    [
        "loop: docs-sync\n⟨error/incompatible-keys:action⟩: make\non_yes: done",
        "loop: docs-sync\nwith: {a: 1}\n⟨error/incompatible-keys:context_passthrough⟩: true\non_yes: done",
        "⟨error/missing-key:action_type⟩: human_approval\naction: Ship it?\non_yes: done",
        'action_type: human_approval\naction: Ship it?\nroute: {"yes": done, "no": run}',
        "type: learning\n⟨error/missing-key:learning⟩: {}\non_yes: done\non_no: done",
        "type: learning\n⟨error/missing-key:learning⟩: {targets: [httpx]}\non_yes: done",
        "type: learning\nlearning: {targets: [a], max_retries: ⟨error/invalid-value:-1⟩}\non_yes: done\non_no: done",
    ],
)
def test_special_states(check, state):
    check(loop(state))


@pytest.mark.parametrize(
    "top",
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
def test_top_level(check, top):
    check(loop(top=top))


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
        "⟨error/doubled-dollar:$$⟩USER",
        "${captured.⟨error/unknown-capture:lgo⟩.output}",
        "${captured.log.⟨error/bad-interpolation:outptu⟩}",
        "${context.⟨hint/undeclared-context:run_dri⟩}",
        "${contxt.branch?} ${captured.later.output:default=0:shell} ${context.given} ${messages.last(3)} ${messages}",
        "$${HOME} $${DIR:-.} $HOME $(date) $$ ${unclosed",
    ],
)
def test_variables_in_an_action(check, text):
    check(loop(f"action: |\n  echo é\n  echo {text}\ncapture: log\nnext: done"))


def test_lint_switches_turn_checks_off(check):
    switches = "shell_pid_ok: true\ncapture_reachability_ok: true\nevaluate_unknown_keys_ok: true"
    check(loop("action: echo $$PID ${captured.seeded.output}\nevaluate: {type: exit_code, a: 1}\nnext: done", switches))


def test_a_source_that_fails_only_warns(check):
    made = check(loop('evaluate: {type: classify, source: "⟨warning/bad-interpolation:${OUT}⟩"}\non_yes: done'))
    assert "judged instead" in made.message()


def test_validation_stops_a_captures_name_at_a_hyphen(check):
    made = check(loop("action: echo ${captured.⟨error/unknown-capture:my⟩-log.output}\ncapture: my-log\nnext: done"))
    assert "hyphen" in made.message()


def test_bypassed_capture_shows_the_way(check):
    others = (
        "  explain: {action: ./why.sh, capture: why, next: send}\n"
        '  send: {action: "echo ${captured.⟨warning/bypassed-capture:why⟩.output}", next: done}\n'
    )
    assert "`run` → `send`" in check(loop("on_yes: send\non_no: explain", others=others)).message()


def test_states_that_are_not_whole(check):
    check(loop(others="  ⟨error/wrong-type:empty⟩:\n  ⟨error/dead-end-state:stuck⟩: {on_error: done}\n"))


def test_a_misspelt_target_does_not_also_make_a_state_unreachable(check):
    check(loop("next: ⟨error/unknown-state:tidi⟩", others="  tidy: {next: done}\n"))


def test_a_misspelt_terminal_is_one_finding(check):
    check(
        "-- .loops/a.yaml --\nname: a\ninitial: b\nstates:\n  b: {⟨error/unknown-key:termnal⟩: true}\n",
    )


DEPLOY = loop(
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
    check(loop(f"{call}\non_yes: done") + DEPLOY)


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
    reader = f'  tell: {{action: "echo ${{captured.{path}}}", next: done}}\n'
    check(loop("loop: deploy\ncapture: events\non_yes: tell", others=reader) + DEPLOY)


def test_sub_loop_saved_as_yml(check):
    made = check(loop("loop: ⟨error/unknown-loop:deploy⟩\non_yes: done") + DEPLOY.replace(".yaml", ".yml"))
    assert "`deploy.yml` is not read" in made.message()


def test_sub_loop_that_only_validation_finds(check):
    caller = loop("loop: ⟨warning/unknown-loop:deploy⟩\non_yes: done", name="ops/main")
    check(caller + DEPLOY.replace(".loops/", ".loops/ops/"))


def test_generated_draft_is_found_by_its_name_and_is_not_checked(check):
    check(loop("loop: drafted\non_yes: done") + "-- .loops/runs/1/workflow.yaml --\nname: drafted\ninitial: x\n")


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


def test_one_unresolved_parent_is_one_finding(check):
    child = heir("initial: run\nstates:\n  run: {fragment: gate, on_no: fix}", parent="⟨error/unknown-loop:mian⟩")
    check(loop() + child + heir("states:\n  extra: {next: run}", "grandchild", "child"))


def test_a_broken_parent_is_reported_only_there(project):
    made = project(loop('action: "open') + heir("states:\n  extra: {next: done}"))
    assert (made.rules(".loops/main.yaml"), made.rules(".loops/child.yaml")) == (["syntax-error"], [])


def test_a_parents_mistake_is_not_repeated_in_its_heir(check):
    check(loop("next: ⟨error/unknown-state:dnoe⟩\n⟨warning/unknown-key:timout⟩: 5") + heir("max_steps: 5"))


def test_a_parent_that_is_a_folder(check):
    made = check(loop(name="tests") + heir("", parent="⟨error/unknown-loop:tests⟩") + "-- tests/test_a.py --\n")
    assert "folder" in made.message()


def test_cycle(check):
    a, b = heir("", "a", "⟨error/circular-parents:b⟩"), heir("", "b", "⟨error/circular-parents:a⟩")
    assert "`a` → `b` → `a`" in check(a + b + heir("", "c", "a")).findings(".loops/a.yaml")[0].message


def test_chain_limit(project):
    last = limits.MAX_CHAIN_LENGTH + 1
    made = project(loop(name="l0") + "".join(heir("", f"l{n}", f"l{n - 1}") for n in range(1, last + 1)))
    assert made.rules(f".loops/l{last - 1}.yaml") == []
    assert made.rules(f".loops/l{last}.yaml") == ["limit-exceeded"]


def test_routes_added_to_an_inherited_terminal(check):
    check(loop() + heir("states:\n  done: {⟨warning/route-never-fires:next⟩: run}"))


def test_an_inherited_state_that_is_left_behind_is_a_hint(check):
    parent = loop("next: tidy", others="  tidy: {next: done}\n")
    check(parent + heir("states:\n  run: {next: done}", parent="⟨hint/unreachable-state:main⟩"))


def test_an_heir_that_lacks_the_state_that_its_base_needs(check):
    base = "-- .loops/base.yaml --\nstates:\n  tidy: {on_yes: done, on_no: work}\n  done: {terminal: true}\n"
    made = check(base + heir("initial: tidy", parent="⟨error/unknown-state:base⟩"))
    assert "Inherited from `base.yaml:2`" in made.message()


def test_a_name_must_be_text_only_beside_artifact_output(check):
    check(loop().replace("name: main", "name: ⟨warning/wrong-type:no⟩"))
    check(loop(top="artifact_output: site/").replace("name: main", "name: ⟨error/wrong-type:no⟩"))


def test_an_empty_list_as_action_crashes_only_the_search_for_harness_files(check):
    check(loop("action: ⟨error/wrong-type:[]⟩\nnext: done"))
    check(loop("action: ⟨warning/wrong-type:[]⟩\nnext: done", "meta_self_eval_ok: true"))


def test_an_heir_that_has_lost_its_from(check):
    check("-- .loops/a.yaml --\n⟨error/missing-key:name: a⟩\nmax_steps: 5\n")


def test_a_file_with_no_initial_that_nothing_extends(check):
    states = "states: {done: {terminal: true}}\n"
    check(f"-- .loops/a.yaml --\n⟨error/missing-key:name: a⟩\n{states}-- .loops/lib/b.yaml --\n{states}")
    check(f"-- .loops/a.yaml --\nname: a\n⟨error/unknown-key:inital⟩: done\n{states}")


LIBRARY = "-- .loops/lib/gates.yaml --\nfragments:\n  gate: {action: make, on_yes: done}\n"
USER = loop("fragment: gate", "import: [lib/gates.yaml]")


def test_an_heirs_import_hides_its_parents(check):
    made = check(LIBRARY + USER + heir("⟨error/unknown-fragment:import⟩: [lib/common.yaml]"))
    assert "replaces its parent's list" in made.message()


def test_a_built_in_fragment_that_is_not_imported(check):
    made = check(loop("fragment: ⟨error/unknown-fragment:shell_exit⟩\naction: make\non_yes: done"))
    assert "`lib/common.yaml`" in made.message()


def test_a_missing_library_is_one_finding(check):
    check(LIBRARY + loop("fragment: gate", "import: [⟨error/unknown-library:lib/gate.yaml⟩]"))


def test_a_fragments_route_is_judged_in_the_loop_that_uses_it(check):
    user = loop("fragment: ⟨error/unknown-state:gate⟩", "import: [lib/gates.yaml]")
    check(LIBRARY.replace("on_yes: done", "on_yes: done, on_no: failed") + user)


def test_a_librarys_mistake_is_an_error_once_a_loop_meets_it(check):
    check(LIBRARY.replace("make", '"⟨warning/bad-interpolation:${CC}⟩"'))
    check(LIBRARY.replace("make", '"⟨error/bad-interpolation:${CC}⟩"') + USER)


def test_with_goes_to_the_fragment(check):
    check(
        loop("fragment: call\n⟨warning/inert-key:with⟩: {a: 1}\non_yes: done", "fragments: {call: {loop: deploy}}")
        + DEPLOY
    )


def test_only_the_loops_folder_is_ours(project):
    broken = "name: a\ninitial: nowhere\nstates: {done: {terminal: true}}\n"
    names = ("flows/a.yaml", "flows/a.yml", "flows/runs/a.yaml", "flows/.history/a.yaml", ".loops/a.yaml", "a.yaml")
    made = project({".ll/ll-config.json": '{"loops": {"loops_dir": "flows"}}', **dict.fromkeys(names, broken)})
    assert [name for name in names if made.analysis(name)] == ["flows/a.yaml"]
    assert made.rules() == ["unknown-state"]


def test_data_in_the_loops_folder_gets_nothing(check):
    check(loop() + "-- .loops/cases.yaml --\nname: cases\nexamples: [a, b]\n")


def test_an_edit_to_a_fragment_reaches_a_state_that_was_clean(project):
    made = project(loop("fragment: gate\nnext: done", "fragments:\n  gate:\n    action: make\n    timeout: 5"))
    path, text = made.root / ".loops/main.yaml", made.files[".loops/main.yaml"]
    for edited, rules in (
        (text, []),
        (text.replace("timeout: 5", "max_retries: 5"), ["missing-key"]),
        (text.replace("timeout: 5", "timeout: 50"), []),
    ):
        made.workspace.edit(path, edited)
        assert made.rules(".loops/main.yaml") == rules


def test_quoting_a_false_route_is_not_done_unasked(check):
    (finding,) = check(loop("on_yes: done\non_no: ⟨warning/wrong-type:no⟩")).findings()
    assert finding.fixes and not any(fix.is_safe for fix in finding.fixes)
