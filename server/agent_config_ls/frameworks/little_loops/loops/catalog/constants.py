"""Facts about release 1.167.0 that the schema cannot hold, and the sentences that several rules share."""

RELEASE = "1.167.0"

REFUSED = "The loop fails validation and will not run."
RAISES_ON_ENTRY = "The loop passes validation, but the run fails when it enters this state."

REQUIRED_KEYS = ("name", "initial", "states")
# The sections whose entries are states, or parts of states. We call such an entry a block.
BLOCK_SECTIONS = ("states", "state_defs", "fragments")

# The target of a route that runs the same state again.
THIS_STATE = "$current"
# The value of `on_repeated_failure` that ends the run instead of naming a state.
ABORT = "abort"
# A terminal state with one of these names counts as a failure, unless it has a `failure` key.
FAILURE_NAMES = ("failed", "error", "aborted", "finalize_aborted")

ROUTE_ALIASES = {"on_yes": "on_success", "on_no": "on_failure"}
NAMED_VERDICT_ROUTES = ("on_yes", "on_success", "on_no", "on_failure", "on_partial", "on_blocked")
# Routes that answer something other than an evaluator's verdict.
EVENT_ROUTES = ("on_error", "on_maintain", "on_retry_exhausted", "on_rate_limit_exhausted", "on_throttle_hard")
KNOWN_ROUTES = frozenset({*NAMED_VERDICT_ROUTES, *EVENT_ROUTES})
# The verdict routes that a `loop` state takes.
SUB_LOOP_ROUTES = ("on_yes", "on_success", "on_no", "on_failure", "on_timeout")
# The keys of a `route` table for any other verdict, and for an error.
FALLBACK_ROUTE_KEYS = ("_", "_error")

ACTION_TYPES = ("shell", "prompt", "slash_command", "mcp_tool", "contract", "human_approval")
PROMPT_TYPES = ("prompt", "slash_command")

REQUIRED_EVALUATOR_FIELDS = {
    "output_numeric": ("operator", "target"),
    "output_json": ("path", "operator", "target"),
    "output_contains": ("pattern",),
    "convergence": ("target",),
    "comparator": ("baseline_path",),
    "contract": ("pairs",),
    "advisor_consult": ("question", "verdict_map"),
}
# The fields that each type of evaluator reads, besides `type`. `source` replaces the action's output.
EVALUATOR_FIELDS = {
    "exit_code": ("abstain_on_exit_3",),
    "output_numeric": ("source", "operator", "target", "key"),
    "output_json": ("source", "path", "operator", "target"),
    "output_contains": ("source", "pattern", "negate", "error_patterns"),
    "convergence": ("source", "target", "tolerance", "previous", "reference", "direction"),
    "diff_stall": ("scope", "max_stall"),
    "score_stall": ("history_file", "max_stall", "epsilon"),
    "open_question_stall": ("history_file", "max_stall", "epsilon"),
    "action_stall": ("track", "max_repeat"),
    "llm_structured": ("source", "prompt", "schema", "min_confidence", "uncertain_suffix"),
    "mcp_result": ("source",),
    "harbor_scorer": ("source",),
    "comparator": ("source", "baseline_path", "auto_promote", "min_pairs", "prompt"),
    "contract": ("pairs",),
    "classify": ("source", "line"),
    "advisor_consult": ("source", "question", "verdict_map", "signal", "timeout", "context_from"),
}
# The evaluators whose verdict comes from a model.
MODEL_EVALUATORS = ("llm_structured", "comparator", "contract", "advisor_consult")
# Validation looks at each of these fields only in an evaluator of one of the listed types.
EVALUATORS_THAT_CHECK_FIELD = {
    "direction": ("convergence",),
    "tolerance": ("convergence",),
    "min_confidence": ("llm_structured",),
    "max_stall": ("diff_stall", "score_stall", "open_question_stall"),
    "epsilon": ("score_stall", "open_question_stall"),
    "max_repeat": ("action_stall",),
}

# Required fragment parameters of these names may be left unbound.
RUNNER_PARAMETERS = ("run_dir", "loop_name", "started_at", "input_hash")

# What a `${namespace.field}` variable may start with, and what a hover says of each.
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
NAMESPACE_FIELDS = {
    "prev": ("output", "exit_code", "state", "timeout_kind"),
    "result": ("verdict", "details"),
    "state": ("name", "iteration"),
    "loop": ("name", "started_at", "elapsed_ms", "elapsed"),
    "messages": ("output", "summary"),
}
# The fields of `${captured.NAME}` when NAME is the `capture` of an action, or that of a `loop` state.
CAPTURE_FIELDS = ("output", "stderr", "exit_code", "duration_ms", "failure_type", "timeout_kind", "verdict")
SUB_LOOP_CAPTURE_FIELDS = ("output", "exit_code")
# The fields of `${captured.STATE}` for a `loop` state, beside its sub-loop's captures, and for an approval.
SUB_LOOP_FIELDS = ("terminated_by", "failure_terminal", "error")
APPROVAL_FIELDS = ("verdict", "edit", "reason", "output")
# The keys that the runner adds to `context`.
INJECTED_CONTEXT = (
    "run_dir",
    "input_hash",
    "max_steps",
    "max_iterations",
    "include",
    "readiness_threshold",
    "outcome_threshold",
    "design_tokens_context",
    "design_guidance_context",
)
