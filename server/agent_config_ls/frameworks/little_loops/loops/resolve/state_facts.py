"""What follows from one state's own lines. It is cached, so that a keystroke reads only the edited state again."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Node, Scalar, string_scalars

from ..catalog.constants import CAPTURE_FIELDS, PROMPT_TYPES, THIS_STATE
from .routes import state_routes
from .unquoted_values import ScriptProblems, script_problems
from .variables import Variable, variables_under

# For example `${captured.log.output}`. Validation has this pattern of its own for a capture,
# which stops a name at a hyphen, and knows no `$${`.
_CAPTURE_USE = re.compile(r"\$\{captured\.(?P<name>\w+)(?P<rest>[^}]*)\}")
# What marks an action as one that edits the harness, such as `loops/fix.yaml` or `skills/review/SKILL.md`.
_HARNESS_FILE = re.compile(
    r"loops/[\w-]+\.yaml|skills/[\w-]+/SKILL\.md|(?:agents|commands)/[\w-]+\.md"
    r"|\.claude/(?:CLAUDE\.md|settings)|yaml_state_editor|replace_action"
)
# What marks an action as one that gives up on a step: a checkbox `- [!]` or `[x] ... abandoned`, or a limit on tries.
_ABANDONS_STEP = re.compile(r"-\s*\\?\[!\\?\]|max_step_attempts|(?is:\[x\\?\].{0,80}abandon)")
_ABANDONED_KEY = re.compile(r'"abandoned"\s*:')
# A file in the run's folder, or in one that a state has captured: `${context.run_dir}/page.html`.
_RUN_FILE = re.compile(r"""\$\{(?:context\.run_dir|captured\.[^${}]+)\}/(?P<name>[^\s"';&]+)""")
# The evaluators that validation counts as a model's judgement of the action.
_JUDGING_EVALUATORS = ("llm_structured", "advisor_consult")


class CaptureUse(NamedTuple):
    """A `${captured.NAME...}` that validation checks.

    `name_range` is where the name is in the value of `text`. `rest` is all that follows the name, suffixes too.
    """

    text: Scalar
    name_range: tuple[int, int]
    name: str
    rest: str

    @property
    def span(self) -> Span:
        """Where the name is written."""
        return self.text.span_of(*self.name_range).first_line


class StateFacts:
    """What a state says, with its fragment merged in. `State.facts` caches it, and it outlives edits elsewhere.

    It holds only nodes as they are written, as their spans follow an edit and those of a merged mapping do not.
    """

    def __init__(self, state: Node) -> None:
        self.routes = state_routes(state)
        self.targets = _distinct_targets(self.routes)
        self.is_terminal = bool(state.get("terminal"))
        self.action = state.get("action")
        self.action_type: Any = state.get("action_type").plain()
        self.evaluator_type = state.get("evaluate", "type").string
        self.sub_loop_name = state.get("loop")
        self.calls_sub_loop = not self.sub_loop_name.is_null
        self.capture_name = state.get("capture")
        # Such a state keeps its results in `captured` under the state's name.
        self.captures_under_own_name = self.calls_sub_loop or self.action_type == "human_approval"
        self.variables = list(variables_under(state))
        self.context_variables = [variable for variable in self.variables if variable.path.startswith("context.")]
        self.context_names = {variable.segments[1] for variable in self.context_variables}
        self.unknown_field_variables = [variable for variable in self.variables if _needs_unknown_field(variable)]
        self.capture_uses = list(_capture_uses(state))
        self.harness_mention = _HARNESS_FILE.search(self.action.string or "")
        self.abandonment_mention = _ABANDONS_STEP.search(self.action.string or "")
        self.has_evaluator = not state.get("evaluate").is_null
        self.does_work = self.calls_sub_loop or not self.action.is_null or not state.get("learning").is_null
        # The loop's lint settings when the rules for these lines alone last found no mistake, and when the lints
        # last found nothing either. While the settings stay the same, validation skips that work.
        self.had_no_mistake_with: object = None
        self.had_no_lint_with: object = None

    @property
    def is_prompt(self) -> bool:
        """Whether the action goes to a model. With no `action_type`, one that starts with `/` does."""
        if self.action_type is None:
            return self.action_starts_with_slash
        return self.action_type in PROMPT_TYPES

    @property
    def action_starts_with_slash(self) -> bool:
        """Whether the action is a text whose first character is `/`."""
        return (self.action.string or "").startswith("/")

    @property
    def looks_like_slash_command(self) -> bool:
        """Whether the action starts with `/` after any space, which is how the lints tell a slash command."""
        return (self.action.string or "").lstrip().startswith("/")

    @property
    def shell_script(self) -> Scalar | None:
        """The action if the lints take it for a shell script, and otherwise None."""
        if self.action_type not in ("shell", None) or self.looks_like_slash_command:
            return None
        if isinstance(self.action, Scalar) and self.action.string:
            return self.action
        return None

    @property
    def is_judged_by_model(self) -> bool:
        """Whether a model gives the verdict: as the state's evaluator, or by default after a prompt."""
        if self.has_evaluator:
            return self.evaluator_type in _JUDGING_EVALUATORS
        if self.action_type is None:
            return self.looks_like_slash_command
        return self.action_type in PROMPT_TYPES

    @cached_property
    def script_problems(self) -> ScriptProblems | None:
        """What is wrong with the quoting in a shell action, or None if nothing is."""
        script = self.shell_script
        if script is None:
            return None
        return script_problems(script.value)

    @cached_property
    def reports_abandonment(self) -> bool:
        """Whether the action writes the JSON key `abandoned`."""
        return _ABANDONED_KEY.search(self.action.string or "") is not None

    @cached_property
    def run_files(self) -> list[re.Match[str]]:
        """Where the action names a file of the run. The group `name` is the path below the run's folder."""
        return list(_RUN_FILE.finditer(self.action.string or ""))


def _distinct_targets(routes: list[Entry]) -> list[Any]:
    """Each target of the routes once, without `$current`. A list or a mapping is kept as a node: no state's name."""
    targets: dict[Any, None] = {}
    for route in routes:
        if not isinstance(route.value, Scalar):
            targets[route.value] = None
        elif route.value.value != THIS_STATE:
            targets[route.value.value] = None
    return list(targets)


def _needs_unknown_field(variable: Variable) -> bool:
    """Whether a variable must resolve, and is a `${captured.NAME.FIELD}` whose field no action's capture has."""
    if not variable.is_closed or variable.has_fallback:
        return False
    segments = variable.segments
    return segments[0] == "captured" and len(segments) > 2 and segments[2] not in CAPTURE_FIELDS


def _capture_uses(state: Node) -> Iterator[CaptureUse]:
    """The captures that a state's action and `evaluate.source` read with no fallback. A `loop` state has none."""
    if not state.get("loop").is_null:
        return
    for text in string_scalars([state.get("action"), state.get("evaluate", "source")]):
        for match in _CAPTURE_USE.finditer(text.value):
            rest = match["rest"]
            has_fallback = ":default=" in rest or rest.removesuffix(":shell").endswith("?")
            if not has_fallback:
                yield CaptureUse(text, match.span("name"), match["name"], rest)
