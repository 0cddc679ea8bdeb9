"""The fixed parts from which loops are generated."""

STATE_NAMES = ("plan", "build", "check", "repair", "review", "publish", "notify", "clean_up", "re-run", "score")
TERMINAL_STATES = {"done": {"terminal": True}, "failed": {"terminal": True, "failure": True}}
EVALUATORS = (
    {"type": "exit_code"},
    {"type": "output_numeric", "operator": "le", "target": 3},
    {"type": "output_json", "path": ".failed", "operator": "eq", "target": 0},
    {"type": "output_contains", "pattern": "PASSED", "negate": False},
    {"type": "convergence", "target": "${context.goal}", "tolerance": 0.5, "direction": "maximize"},
    {"type": "llm_structured", "prompt": "Is the work done?", "min_confidence": 0.7},
    {"type": "score_stall", "max_stall": 2, "epsilon": 0.1},
    {"type": "action_stall", "max_repeat": 3},
    {"type": "comparator", "baseline_path": "baseline/"},
    {"type": "classify", "source": "${prev.output}"},
)
# What an action may hold: variables of little-loops, and shell syntax that looks like them.
VARIABLES = (
    "${context.branch:shell}",
    "${context.run_dir}",
    "${context.limits.files}",
    "${context.extra:default=none}",
    "${state.iteration}",
    "${loop.elapsed_ms}",
    "${env.CI?}",
    "${prev.output:shell?}",
    "${messages.last(2)}",
    "$${HOME}",
    "$${TMPDIR:-/tmp}",
    "$USER",
    "$(date)",
    "${captured.later.output:default=0}",
    "${messages}",
)
LOOP_SETTINGS = (
    {"max_steps": 30},
    {"max_iterations": 4, "timeout": 900},
    {"backoff": 1.5, "max_edge_revisits": 9},
    {"on_handoff": "spawn", "maintain": False},
    {"llm": {"model": "haiku", "max_tokens": 512, "timeout": 60}},
    {"on_max_steps": "done"},
    {"circuit": {"repeated_failure": {"window": 2, "on_repeated_failure": "failed", "progress_paths": ["out/"]}}},
    {"host_guard": {"warn_pct": 60, "critical_pct": 80, "on_pressure": "route", "pressure_state": "failed"}},
    {"artifact_mode": "template", "artifact_output": {"from": "site/", "to": "site.llat", "on": ["done"]}},
    {"visibility": "internal", "labels": ["ci", "nightly"], "tamper_guard": "fail"},
    {"commands": [{"cmd": "ll-loop run main", "comment": "Run it once"}]},
    {"parameters": {"depth": {"type": "integer", "default": 2}, "mode": {"type": "enum", "values": ["a", "b"]}}},
    {"config": {"handoff_threshold": 70}, "prompt_size_guard": {"warn_chars": 9000}},
)
FRAGMENTS = {
    "expect_text": {
        "description": "Passes when the output holds a phrase",
        "action_type": "shell",
        "evaluate": {"type": "output_contains", "pattern": "OK"},
        "on_error": "failed",
    },
    "run_suite": {
        "parameters": {"suite": {"type": "string", "required": True}, "jobs": {"type": "integer", "default": 2}},
        "action": "./suite.sh ${param.suite} -j ${param.jobs}",
        "timeout": 300,
    },
    "spare": {"action": "make spare", "max_retries": 2, "on_retry_exhausted": "failed"},
}
DEPLOY_LOOP = {
    "name": "deploy",
    "parameters": {
        "stage": {"type": "enum", "values": ["test", "live"], "required": True},
        "replicas": {"type": "integer", "default": 1},
    },
    "initial": "push",
    "states": {
        "push": {"action": "./push.sh ${context.stage:shell}", "capture": "url", "next": "done"},
        "done": {"terminal": True},
    },
}
