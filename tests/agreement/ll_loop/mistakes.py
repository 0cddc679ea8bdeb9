"""Mistakes that are particular to loops. Each is (random, files) -> None, and changes `files` in place."""

import re

import yaml
from text_mistakes import misspell_one_of

from .generator import as_yaml

_STRAY_STATE_KEYS = (
    {"action": "make"},
    {"loop": "docs-sync"},
    {"next": "done"},
    {"next": None},
    {"on_yes": True},
    {"on_no": False},
    {"with": {"depth": 1}},
    {"worktree": "side"},
    {"context_passthrough": True},
    {"params": {"a": 1}},
    {"model": "opus"},
    {"model_hint": "burst"},
    {"scopes": ["github"]},
    {"tools": ["Read"]},
    {"capture": "my-log"},
    {"max_retries": 2},
    {"on_retry_exhausted": "done"},
    {"retryable_exit_codes": [1]},
    {"terminal": False},
    {"throttle": {"warn_max": 20}},
    {"throttle": {"normal_max": 9, "hard_max": 3}},
    {"evaluate": "exit_code"},
    {"action_type": "human_approval"},
    {"action_type": "promt"},
    {"type": "learning", "learning": {}},
    {"route": {True: "done", False: "done"}},
    {"route": {"default": "done"}},
    {"next": "${context.branch}"},
    {"fragment": "spare"},
    {"fragment": "llm_gate"},
    {"append_to_messages": "a note"},
    {"terminal": True},
)
_STRAY_SETTINGS = (
    {"import": ["lib/cli.yaml"]},
    {"import": "lib/common.yaml"},
    {"import": ["lib/benchmark.yaml"]},
    {"flow": ["start", "done"]},
    {"flow": []},
    {"flow": ["start?done", "done"]},
    {"on_handoff": "done"},
    {"llm": {"model": "opus", "model_hint": "coding"}},
    {"artifact_mode": "template"},
    {"context": None},
    {"host_guard": {"warn_pct": 90}},
    {"host_guard": {"max_cumulative_subproc_mb": 500}},
    {"from": "lib"},
    {"parameters": {"n": {"type": "integer", "required": True, "default": 1}}},
    {"from": ".loops"},
    {"parameters": {"n": {"type": "integer", "default": "2"}}},
    {"capture_reachability_ok": True},
)
_STRAY_TEXTS = (
    "${HOME}",
    "${DIR:-.}",
    "${context.branch:-main}",
    "$$(date)",
    "$$USER",
    "${param.jobs}",
    "${state.number}",
    "${captured.nothing.output}",
    "${env.A?:default=b}",
    "${context.a:default=${context.b}}",
    "${contxt.a?}",
    "$${captured.nothing}",
    "agents/helper.md",
    "${unclosed",
    "# ll-lint: mr11-ok(branch)",
    "${loop.name:shell}",
    "${context.branch:shel}",
    "${context.branch:shel?}",
    "${env.CI:defualt=no}",
)
# Such as `${context.branch}`.
_VARIABLE = re.compile(r"\$\{[^}]*\}")
_WORD = re.compile(r"\w\w+")


def stray_state_key(random, files):
    """Gives a state or a fragment a key that may not suit its others."""
    file, loop = _choose_loop(random, files)
    states = _states_and_fragments(loop)
    if states:
        state = random.choice(states)
        state.update(random.choice(_STRAY_STATE_KEYS))
        files[file] = as_yaml(loop)


def stray_setting(random, files):
    """Gives a loop a top-level key that may not suit its others."""
    file, loop = _choose_loop(random, files)
    loop.update(random.choice(_STRAY_SETTINGS))
    files[file] = as_yaml(loop)


def stray_text(random, files):
    """Adds to an action a variable, or the like, that little-loops may refuse."""
    file, loop = _choose_loop(random, files)
    states = [state for state in _states_and_fragments(loop) if "action" in state]
    if states:
        state = random.choice(states)
        state["action"] += f" {random.choice(_STRAY_TEXTS)}"
        files[file] = as_yaml(loop)


def drop_entry(random, files):
    """Deletes a top-level key, a state, or a key of a state or a fragment."""
    file, loop = _choose_loop(random, files)
    mapping = random.choice([loop, loop.get("states", loop), *_states_and_fragments(loop)])
    key = random.choice(list(mapping))
    del mapping[key]
    files[file] = as_yaml(loop)


def null_key(random, files):
    """Adds a fragment whose key is null, or gives a state or a fragment a null key."""
    file, loop = _choose_loop(random, files)
    mapping = random.choice([loop.setdefault("fragments", {}), *_states_and_fragments(loop)])
    mapping[None] = {"action": "make", "max_retries": 2}
    files[file] = as_yaml(loop)


def misspell_variable(random, files):
    """Misspells a word inside a `${...}`."""
    file = random.choice(list(files))
    text = files[file]
    spans = []
    for variable in _VARIABLE.finditer(text):
        spans.extend(word.span() for word in _WORD.finditer(text, variable.start(), variable.end()))
    files[file] = misspell_one_of(random, text, spans)


def close_cycle(random, files):
    """Makes a loop inherit from any loop of the project, which may be itself or its own child."""
    file, loop = _choose_loop(random, files)
    parent_file = random.choice(list(files))
    is_in_subfolder = file.count("/") > 1
    if is_in_subfolder:
        # A name would be looked up in that subfolder.
        loop["from"] = parent_file
    else:
        loop["from"] = parent_file.removeprefix(".loops/").removesuffix(".yaml")
    files[file] = as_yaml(loop)


def misplace_file(random, files):
    """Gives a file another suffix, another folder, or the name of a built-in loop."""
    if len(files) < 2:
        return
    file = random.choice(list(files))
    new_paths = (file.replace(".yaml", ".yml"), file.replace(".loops/", ".loops/old/"), ".loops/docs-sync.yaml")
    new_path = random.choice(new_paths)
    files[new_path] = files.pop(file)


# One that is listed several times is chosen more often.
MISTAKES = (
    stray_state_key,
    stray_state_key,
    stray_state_key,
    stray_setting,
    stray_text,
    stray_text,
    drop_entry,
    drop_entry,
    null_key,
    misspell_variable,
    close_cycle,
    misplace_file,
)


def _choose_loop(random, files):
    """The path of any file, and the loop that it holds."""
    file = random.choice(list(files))
    return file, yaml.safe_load(files[file])


def _states_and_fragments(loop):
    mappings = []
    for section in ("states", "state_defs", "fragments"):
        mappings.extend(loop.get(section, {}).values())
    return mappings
