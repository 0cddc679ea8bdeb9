"""Facts about release 1.167.0 that the schema cannot hold."""

from __future__ import annotations

from agent_config_ls.model.schema import Schema, load_schema

RELEASE = "1.167.0"
REFUSED = "little-loops refuses the loop."
RAISES_ON_ENTRY = "The loop validates, then raises when the state is entered."

# The sections whose entries are states, or parts of states.
BLOCK_SECTIONS = ("states", "state_defs", "fragments")
THIS_STATE = "$current"
ABORT = "abort"
FAILURE_NAMES = ("failed", "error", "aborted", "finalize_aborted")

ALIASES = {"on_yes": "on_success", "on_no": "on_failure"}
NAMED_VERDICT_ROUTES = ("on_yes", "on_success", "on_no", "on_failure", "on_partial", "on_blocked")
EVENT_ROUTES = ("on_error", "on_maintain", "on_retry_exhausted", "on_rate_limit_exhausted", "on_throttle_hard")
KNOWN_ROUTES = frozenset({*NAMED_VERDICT_ROUTES, *EVENT_ROUTES})
SUB_LOOP_ROUTES = ("on_yes", "on_success", "on_no", "on_failure", "on_timeout")

ACTION_TYPES = ("shell", "prompt", "slash_command", "mcp_tool", "contract", "human_approval")
PROMPT_TYPES = ("prompt", "slash_command")

EVALUATOR_FIELDS = {
    "output_numeric": ("operator", "target"),
    "output_json": ("path", "operator", "target"),
    "output_contains": ("pattern",),
    "convergence": ("target",),
    "comparator": ("baseline_path",),
    "contract": ("pairs",),
    "advisor_consult": ("question", "verdict_map"),
}
MODEL_EVALUATORS = ("llm_structured", "comparator", "contract", "advisor_consult")
# The evaluators for which validation looks at each bounded field.
BOUND_CHECKED_FOR = {
    "direction": ("convergence",),
    "tolerance": ("convergence",),
    "min_confidence": ("llm_structured",),
    "max_stall": ("diff_stall", "score_stall", "open_question_stall"),
    "epsilon": ("score_stall", "open_question_stall"),
    "max_repeat": ("action_stall",),
}

# Required fragment parameters of these names may be left unbound.
RUNNER_PARAMETERS = ("run_dir", "loop_name", "started_at", "input_hash")

NAMESPACES = {
    "context": "The loop's `context`, its parameters and its input.",
    "captured": "What earlier states captured.",
    "prev": "The result of the state before this one.",
    "result": "The verdict on this state's action.",
    "state": "The current state.",
    "loop": "The current run.",
    "env": "An environment variable.",
    "param": "What the state's `with` gives to its fragment.",
    "messages": "What `append_to_messages` has collected.",
}
FIELDS = {
    "prev": ("output", "exit_code", "state", "timeout_kind"),
    "result": ("verdict", "details"),
    "state": ("name", "iteration"),
    "loop": ("name", "started_at", "elapsed_ms", "elapsed"),
    "messages": ("output", "summary"),
}
CAPTURE_FIELDS = ("output", "stderr", "exit_code", "duration_ms", "failure_type", "timeout_kind", "verdict")
SUB_LOOP_CAPTURE_FIELDS = ("output", "exit_code")
SUB_LOOP_FIELDS = ("terminated_by", "failure_terminal", "error")
APPROVAL_FIELDS = ("verdict", "edit", "reason", "output")
INJECTED_CONTEXT = (
    *("run_dir", "input_hash", "max_steps", "max_iterations", "include"),
    *("readiness_threshold", "outcome_threshold", "design_tokens_context", "design_guidance_context"),
)


def loop_schema() -> Schema:
    return load_schema("ll-loop")
