"""What little-loops does with each loop of a project: it validates it, and takes the first steps of a run.

No action runs. Those steps are the ones that raise whatever the run's values are: reading `on_handoff`,
interpolating the texts of each state that can act, and opening each sub-loop.
"""

import logging
from contextlib import suppress
from pathlib import Path

import yaml
from little_loops.fsm import fragments
from little_loops.fsm.handoff_handler import HandoffBehavior
from little_loops.fsm.interpolation import InterpolationContext, interpolate, interpolate_dict
from little_loops.fsm.loop_paths import resolve_loop_path
from little_loops.fsm.validation import is_runnable_loop, load_and_validate, structural_rules

_LOOPS_FOLDER = Path(".loops")
# What `FSMExecutor` stores after an action, under `prev` and under the state's capture.
_PREVIOUS = dict.fromkeys(("output", "exit_code", "state", "timeout_kind"), "")
_CAPTURE = dict.fromkeys(
    ("output", "stderr", "exit_code", "duration_ms", "failure_type", "timeout_kind", "verdict"), ""
)


def run_framework(root):
    """The report on a workspace.

    failures  the exception of each loop that fails
    resolved  each valid loop, with its parents, flow and fragments resolved
    warnings  for each valid loop, the path and message of each warning of validation

    A parent or a library that little-loops does not list as a loop is tried only through the loops that use it.
    """
    logging.disable()
    _shorten_recursion()
    report = {"failures": {}, "resolved": {}, "warnings": {}}
    paths = sorted(_LOOPS_FOLDER.rglob("*.yaml"))
    used = set()
    for path in paths:
        # A loop that fails here fails again below.
        with suppress(Exception):
            used.update(_files_used_by(path))
    for path in paths:
        try:
            if path in used and not is_runnable_loop(path):
                continue
            loop, warnings = load_and_validate(path)
            report["warnings"][str(path)] = [f"{warning.path}: {warning.message}" for warning in warnings]
            report["resolved"][str(path)] = _resolved(path)
            _take_first_steps(loop)
        except Exception as error:
            report["failures"][str(path)] = error
    return report


class _AnyRunContext(InterpolationContext):
    """Has a value for every name that a run could supply, and leaves the rest to the real resolver."""

    def resolve(self, namespace, path):
        # No run supplies a name with what is left of a misspelt suffix.
        if ":" in path:
            return super().resolve(namespace, path)
        if namespace in ("context", "result", "env"):
            return "value"
        if namespace == "captured" and path.partition(".")[0] not in self.captured:
            return "value"
        return super().resolve(namespace, path)


def _shorten_recursion():
    """Raises RecursionError as soon as a sub-loop is loaded from within itself.

    Otherwise a loop that calls itself is validated again and again, for minutes, until that error is swallowed.
    """
    being_loaded = []

    def load_sub_loop(path, **options):
        if path in being_loaded:
            raise RecursionError
        being_loaded.append(path)
        try:
            return load_and_validate(path, **options)
        finally:
            being_loaded.pop()

    structural_rules.load_and_validate = load_sub_loop


def _files_used_by(path):
    """A loop's parents and libraries. There are none for a file that little-loops does not list as a loop."""
    if not is_runnable_loop(path):
        return []
    data = yaml.safe_load(path.read_text())
    imports = fragments.resolve_inheritance(data, path.parent).get("import")
    used = [path.parent / name for name in imports if isinstance(name, str)] if isinstance(imports, list) else []
    while isinstance(data.get("from"), str):
        path = resolve_loop_path(data["from"], path.parent)
        used.append(path)
        data = yaml.safe_load(path.read_text())
    return used


def _resolved(path):
    data = yaml.safe_load(path.read_text())
    data = fragments.resolve_inheritance(data, path.parent)
    data = fragments.resolve_flow(data)
    return fragments.resolve_fragments(data, path.parent)


def _take_first_steps(loop):
    HandoffBehavior(loop.on_handoff)
    captured = {}
    for state in loop.states.values():
        if isinstance(state.capture, str) and state.loop is None:
            captured[state.capture] = _CAPTURE
    for state in loop.states.values():
        if not state.terminal:
            _enter_state(state, _AnyRunContext(captured=captured, prev=_PREVIOUS))


def _enter_state(state, context):
    """Does what `FSMExecutor._build_context` and `_execute_state` do, up to where something would run."""
    if state.fragment_bindings or state.fragment_parameters:
        defaults = {name: spec.default for name, spec in state.fragment_parameters.items() if spec.default is not None}
        context.param = defaults | interpolate_dict(state.fragment_bindings, context)
    if state.loop is not None:
        interpolate(state.worktree or "", context)
        interpolate_dict(state.with_ or {}, context)
        # A name that holds a variable is known only in a real run.
        if interpolate(state.loop, context) == state.loop:
            resolve_loop_path(state.loop, _LOOPS_FOLDER).open().close()
    elif state.action and state.action_type != "contract":
        interpolate(state.action, context)
        interpolate_dict(state.params or {}, context)
        if state.action_type != "human_approval":
            interpolate(state.append_to_messages or "", context)
