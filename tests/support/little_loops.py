"""Marked text for little-loops projects: functions that write one file, and samples that several test files use."""

import textwrap

CONFIG = ".ll/ll-config.json"
LOCAL = ".ll/ll.local.md"


def config_file(text):
    """The JSON config, with this text."""
    return f"-- {CONFIG} --\n{text}\n"


def local_file(text):
    """The local file, with this text as its front matter."""
    return f"-- {LOCAL} --\n---\n{text}\n---\n"


def nested_json(path, value):
    """JSON text, which is also YAML, with the text `value` under a dotted path of keys."""
    for key in reversed(path.split(".")):
        value = f'{{"{key}": {value}}}'
    return value


def loop_file(state="next: done", top_level="", other_states="", name="main"):
    """A loop whose first state, `run`, has the lines of `state`, and whose last is the terminal state `done`."""
    body = textwrap.dedent(state).strip("\n")
    indented_body = textwrap.indent(body, "    ")
    if top_level:
        top_level += "\n"
    return (
        f"-- .loops/{name}.yaml --\nname: {name}\n{top_level}initial: run\n"
        f"states:\n  run:\n{indented_body}\n{other_states}  done: {{terminal: true}}\n"
    )


def child_file(text, name="child", parent="main"):
    """A loop that inherits from `parent`, and adds this text."""
    return f"-- .loops/{name}.yaml --\nname: {name}\nfrom: {parent}\n{text}\n"


# A JSON config, a local file that overrides it, and a command with placeholders.
LAYERED_PROJECT = """\
-- .ll/ll-config.json --
{
  "project": {⟨base:"test_cmd"⟩: "pytest --cov", "src_dir": "./app/"},
  "parallel": {⟨deleted:"max_workers"⟩: 6, "⟨old:timeout_seconds⟩": 900},
  "events": {"webhook": {"headers": {"Authorization": "Bearer hunter2"}}},
  "product": {"goals_file": "⟨goals:docs/goals.md⟩"},
  "extensions": ["hooks:⟨extension:Audit⟩"]
}
-- .ll/ll.local.md --
---
project:
  ⟨override:test_cmd⟩: pytest -x
parallel:
  ⟨null:max_workers⟩: null
---
-- .claude/commands/ll/check.md --
Run {{config.project.⟨use:test_cmd⟩}} in {{config.issues.⟨default:base_dir⟩}}.
Build with {{config.project.⟨unset:build_cmd⟩}}, and wait {{config.parallel.⟨renamed:timeout_per_issue⟩}}.
{{config.events.webhook.⟨headers:headers⟩.⟨secret:Authorization⟩}}
-- docs/goals.md --
# Goals
-- app/hooks.py --
class ⟨class:Audit⟩: ...
"""

# A loop with a library, a sub-loop and a child. Text that is appended continues the child's states.
RELATED_LOOPS = """
-- .loops/lib/gates.yaml --
fragments:
  ⟨gate:gate⟩:
    description: Passes on a phrase
    parameters:
      ⟨phrase:phrase⟩: {type: string, default: OK}
    action: grep ${param.⟨phrase-use:phrase⟩} log
    evaluate: {type: exit_code}
    on_error: ⟨stop-in-library:stop⟩
-- .loops/deploy.yaml --
name: deploy
parameters:
  ⟨stage:stage⟩: {type: string}
  copies: {type: integer}
initial: push
states:
  push: {action: ./push.sh, capture: ⟨url:url⟩, next: done}
  done: {terminal: true}
-- .loops/main.yaml --
name: main
import: [⟨import:lib/gates.yaml⟩]
initial: ⟨initial:check⟩
context:
  limits: {⟨files:files⟩: 20}
states:
  ⟨check:check⟩:
    fragment: ⟨gate-use:gate⟩
    with: {⟨phrase-bound:phrase⟩: PASSED}
    ⟨on-no:on_no⟩: "⟨retry:check⟩"  # check again
    on_yes: ship
  ⟨ship:ship⟩:
    loop: ⟨call:deploy⟩
    with: {⟨stage-bound:stage⟩: live}
    on_yes: tell
  tell:
    action: echo ship '${captured.⟨ship-use:ship⟩.⟨url-use:url⟩.output} ${context.limits.⟨files-use:files⟩}'
    next: stop
  ⟨stop:stop⟩: {terminal: true}
-- .loops/child.yaml --
name: child
from: ⟨from:main⟩
states:
  ⟨override:check⟩:
    ⟨on-no-override:on_no⟩: repair
  repair: {fragment: ⟨gate-in-child:gate⟩, next: ⟨back:check⟩}
"""

FLOW_LOOP = """
-- .loops/ship.yaml --
name: ship
initial: build
flow:
  - ⟨listed:build⟩
  - verify?⟨branch:done⟩:build
  - ⟨done:done⟩
state_defs:
  ⟨defined:build⟩: {action: make build}
"""

LOOP_USING_BUILT_INS = """
-- .loops/a.yaml --
name: a
from: ⟨parent:lib/apo-base⟩
import: [lib/common.yaml]
initial: run
states:
  run: {fragment: ⟨fragment:shell_exit⟩, action: make, next: ⟨done:done⟩}
"""
