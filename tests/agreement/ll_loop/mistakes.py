"""Slips that are particular to loops. Each is (random, files) -> None, and changes `files` in place."""

import re

import yaml
from text_mistakes import misspelt

from .generator import dumped

_STRAY_KEYS = (
    *({"action": "make"}, {"loop": "docs-sync"}, {"next": "done"}, {"next": None}, {"on_yes": True}, {"on_no": False}),
    *({"with": {"depth": 1}}, {"worktree": "side"}, {"context_passthrough": True}, {"params": {"a": 1}}),
    *({"model": "opus"}, {"model_hint": "burst"}, {"scopes": ["github"]}, {"tools": ["Read"]}, {"capture": "my-log"}),
    *({"max_retries": 2}, {"on_retry_exhausted": "done"}, {"retryable_exit_codes": [1]}, {"terminal": False}),
    *({"throttle": {"warn_max": 20}}, {"throttle": {"normal_max": 9, "hard_max": 3}}, {"evaluate": "exit_code"}),
    *({"action_type": "human_approval"}, {"action_type": "promt"}, {"type": "learning", "learning": {}}),
    *({"route": {True: "done", False: "done"}}, {"route": {"default": "done"}}, {"next": "${context.branch}"}),
    *({"fragment": "spare"}, {"fragment": "llm_gate"}, {"append_to_messages": "a note"}, {"terminal": True}),
)
_STRAY_SETTINGS = (
    *({"import": ["lib/cli.yaml"]}, {"import": "lib/common.yaml"}, {"import": ["lib/benchmark.yaml"]}),
    *({"flow": ["start", "done"]}, {"flow": []}, {"flow": ["start?done", "done"]}, {"on_handoff": "done"}),
    *({"llm": {"model": "opus", "model_hint": "coding"}}, {"artifact_mode": "template"}, {"context": None}),
    *({"host_guard": {"warn_pct": 90}}, {"host_guard": {"max_cumulative_subproc_mb": 500}}, {"from": "lib"}),
    *({"parameters": {"n": {"type": "integer", "required": True, "default": 1}}}, {"from": ".loops"}),
    *({"parameters": {"n": {"type": "integer", "default": "2"}}}, {"capture_reachability_ok": True}),
)
_STRAY_TEXTS = (
    *("${HOME}", "${DIR:-.}", "${context.branch:-main}", "$$(date)", "$$USER", "${param.jobs}", "${state.number}"),
    *("${captured.nothing.output}", "${env.A?:default=b}", "${context.a:default=${context.b}}", "${contxt.a?}"),
    *("$${captured.nothing}", "agents/helper.md", "${unclosed", "# ll-lint: mr11-ok(branch)", "${loop.name:shell}"),
)


def _loaded(random, files):
    name = random.choice(list(files))
    return name, yaml.safe_load(files[name])


def _blocks(loop):
    return [block for section in ("states", "state_defs", "fragments") for block in loop.get(section, {}).values()]


def stray_state_key(random, files):
    name, loop = _loaded(random, files)
    if blocks := _blocks(loop):
        random.choice(blocks).update(random.choice(_STRAY_KEYS))
        files[name] = dumped(loop)


def stray_setting(random, files):
    name, loop = _loaded(random, files)
    files[name] = dumped(loop | random.choice(_STRAY_SETTINGS))


def stray_text(random, files):
    name, loop = _loaded(random, files)
    if acting := [block for block in _blocks(loop) if "action" in block]:
        random.choice(acting)["action"] += f" {random.choice(_STRAY_TEXTS)}"
        files[name] = dumped(loop)


def drop_entry(random, files):
    name, loop = _loaded(random, files)
    holder = random.choice([loop, loop.get("states", loop), *_blocks(loop)])
    del holder[random.choice(list(holder))]
    files[name] = dumped(loop)


def misspell_variable(random, files):
    name = random.choice(list(files))
    text = files[name]
    variables = [found.span() for found in re.finditer(r"\$\{[^}]*\}", text)]
    if words := [word for span in variables for word in re.compile(r"\w\w+").finditer(text, *span)]:
        word = random.choice(words)
        files[name] = text[: word.start()] + misspelt(random, word[0]) + text[word.end() :]


def close_cycle(random, files):
    name, loop = _loaded(random, files)
    parent = random.choice(list(files))
    files[name] = dumped(loop | {"from": parent if name.count("/") > 1 else parent[len(".loops/") : -len(".yaml")]})


def misplace_file(random, files):
    if len(files) > 1:
        name = random.choice(list(files))
        places = (name.replace(".yaml", ".yml"), name.replace(".loops/", ".loops/old/"), ".loops/docs-sync.yaml")
        files[random.choice(places)] = files.pop(name)


SLIPS = (
    *(stray_state_key, stray_state_key, stray_state_key, stray_setting, stray_text, stray_text),
    *(drop_entry, drop_entry, misspell_variable, close_cycle, misplace_file),
)
