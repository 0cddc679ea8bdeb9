"""What little-loops does with each loop of a project: it validates it, and takes the first steps of a run.

No action runs. Those steps are the ones that raise whatever the run's values are: reading `on_handoff`,
interpolating the texts of each state that can act, and opening each sub-loop.
"""

import logging
from pathlib import Path

import yaml
from little_loops.fsm import fragments
from little_loops.fsm.handoff_handler import HandoffBehavior
from little_loops.fsm.interpolation import InterpolationContext, interpolate, interpolate_dict
from little_loops.fsm.loop_paths import resolve_loop_path
from little_loops.fsm.validation import load_and_validate, structural_rules

LOOPS = Path(".loops")
# What `FSMExecutor` stores after an action.
PREVIOUS = dict.fromkeys(("output", "exit_code", "state", "timeout_kind"), "")
CAPTURE = dict.fromkeys(("output", "stderr", "exit_code", "duration_ms", "failure_type", "timeout_kind", "verdict"), "")


class AnyValues(InterpolationContext):
    """Grants every name that a run could supply, and leaves the rest to the real resolver."""

    def resolve(self, namespace, path):
        is_unknown_capture = namespace == "captured" and path.partition(".")[0] not in self.captured
        is_granted = namespace in ("context", "result", "env") or is_unknown_capture
        return "value" if is_granted else super().resolve(namespace, path)


def judge(root):
    logging.disable()
    shorten_recursion()
    report = {"failures": {}, "resolved": {}, "parents": []}
    for path in sorted(LOOPS.rglob("*.yaml")):
        try:
            load(path, report)
        except Exception as error:
            report["failures"][str(path)] = error
    return report


def shorten_recursion():
    """A loop that calls itself is validated again and again, for minutes, until a RecursionError is swallowed."""
    loading = []

    def load_sub_loop(path, **options):
        if path in loading:
            raise RecursionError
        loading.append(path)
        try:
            return load_and_validate(path, **options)
        finally:
            loading.pop()

    structural_rules.load_and_validate = load_sub_loop


def load(path, report):
    note_parent(path, report)
    loop, _ = load_and_validate(path)
    data = fragments.resolve_inheritance(yaml.safe_load(path.read_text()), path.parent)
    report["resolved"][str(path)] = fragments.resolve_fragments(fragments.resolve_flow(data), path.parent)
    HandoffBehavior(loop.on_handoff)
    states = loop.states.values()
    captured = {state.capture: CAPTURE for state in states if isinstance(state.capture, str) and state.loop is None}
    for state in states:
        if not state.terminal:
            enter(state, AnyValues(captured=captured, prev=PREVIOUS))


def note_parent(path, report):
    data = yaml.safe_load(path.read_text())
    if isinstance(data, dict) and isinstance(data.get("from"), str):
        report["parents"].append(str(resolve_loop_path(data["from"], path.parent)))


def enter(state, values):
    """As `FSMExecutor._build_context` and `_execute_state` do, up to where something would run."""
    if state.fragment_bindings or state.fragment_parameters:
        defaults = {name: spec.default for name, spec in state.fragment_parameters.items() if spec.default is not None}
        values.param = defaults | interpolate_dict(state.fragment_bindings, values)
    if state.loop is not None:
        interpolate(state.worktree or "", values)
        interpolate_dict(state.with_ or {}, values)
        if (name := interpolate(state.loop, values)) == state.loop:
            resolve_loop_path(name, LOOPS).open().close()
    elif state.action and state.action_type != "contract":
        interpolate(state.action, values)
        interpolate_dict(state.params or {}, values)
        if state.action_type != "human_approval":
            interpolate(state.append_to_messages or "", values)
