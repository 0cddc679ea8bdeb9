"""Running a command, with its exit code."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from pathlib import Path

from agent_config_ls.frameworks import ANY_FRAMEWORK, FRAMEWORKS
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.paths import canonical
from agent_config_ls.model.wording import code, nearest, printable
from agent_config_ls.model.workspace import Workspace

from .check import WrongCall, check


def run(arguments: Namespace) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command = {"check": check, "show": _show, "graph": _graph, "explain": _explain}[arguments.command]
    try:
        status = command(Workspace(FRAMEWORKS, [Path.cwd()]), arguments)
        sys.stdout.flush()
    except (WrongCall, Unavailable) as refusal:
        print(f"agent-config-ls: {printable(str(refusal))}", file=sys.stderr)
        return 2 if isinstance(refusal, WrongCall) else 1
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _show(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.effective_config import as_json, as_yaml

    effective = _analysis(workspace, arguments.file).checked_effective(arguments.agent)
    sys.stdout.write(as_json(effective) if arguments.format == "json" else as_yaml(effective, Path.cwd()))
    return 0


def _graph(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.mermaid import mermaid

    analysis = _analysis(workspace, arguments.file)
    analysis.require_parsable()
    sys.stdout.write(mermaid(analysis.graph()))
    return 0


def _explain(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.rule_pages import rule_page

    rules = workspace.rules
    if arguments.rule is None:
        width = max(map(len, rules))
        print("\n".join(f"{name:{width}}  {rules[name].summary}" for name in sorted(rules)))
    elif arguments.rule in rules:
        sys.stdout.write(rule_page(rules[arguments.rule]))
    else:
        meant = nearest(arguments.rule, rules)
        advice = f"Did you mean {code(meant)}?" if meant else "`agent-config-ls explain` lists them."
        raise WrongCall(f"There is no rule {code(arguments.rule)}. {advice}")
    return 0


def _analysis(workspace: Workspace, given: Path) -> Analysis:
    path = canonical(given.absolute())
    if not workspace.files.is_file(path):
        raise WrongCall(f"{given} is not a file.")
    if analysis := workspace.analysis(path):
        return analysis
    raise WrongCall(f"{given} is no file of {ANY_FRAMEWORK}.")
