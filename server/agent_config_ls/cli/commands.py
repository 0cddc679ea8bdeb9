"""Running a command. Each one imports its features itself, which keeps `check` quick to start."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from agent_config_ls.frameworks import ANY_FRAMEWORK, FRAMEWORKS
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.paths import canonical
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, printable
from agent_config_ls.model.workspace import Workspace

from .check import UsageError, check
from .output import discard, prepare_streams, reader_may_leave


def run(arguments: Namespace) -> int:
    """Run the command that the arguments name, and return its exit code."""
    prepare_streams()
    commands = {"check": check, "show": _show, "graph": _graph, "explain": _explain}
    workspace = Workspace(FRAMEWORKS, [Path.cwd()])
    exit_code = 0
    try:
        with reader_may_leave():
            exit_code = commands[arguments.command](workspace, arguments)
    except UsageError as error:
        _print_error(error)
        return 2
    except Unavailable as error:
        _print_error(error)
        return 1
    except OSError as error:
        # Such as a full disk under the file that the output goes to.
        discard(sys.stdout)
        _print_error(error)
        return 2
    return exit_code


def _print_error(error: Exception) -> None:
    print(f"agent-config-ls: {printable(str(error))}", file=sys.stderr)


def _show(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.effective_config import as_json, as_yaml, with_assumption

    analysis = _analysis_of(workspace, arguments.file)
    effective = analysis.checked_effective(arguments.agent)
    if arguments.format == "yaml":
        sys.stdout.write(with_assumption(as_yaml(effective, Path.cwd()), analysis.assumption))
        return 0
    # JSON has no comments, and every key of the output is a setting.
    if analysis.assumption:
        print(f"agent-config-ls: {printable(analysis.assumption)}", file=sys.stderr)
    sys.stdout.write(as_json(effective))
    return 0


def _graph(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.mermaid import mermaid

    analysis = _analysis_of(workspace, arguments.file)
    analysis.require_parsable()
    sys.stdout.write(mermaid(analysis.graph()))
    return 0


def _explain(workspace: Workspace, arguments: Namespace) -> int:
    from agent_config_ls.features.rule_pages import rule_page

    rules = workspace.rules
    if arguments.rule is None:
        width = max(len(name) for name in rules)
        for name in sorted(rules):
            print(f"{name:{width}}  {rules[name].summary}")
    elif arguments.rule in rules:
        sys.stdout.write(rule_page(rules[arguments.rule]))
    else:
        suggestion = nearest(arguments.rule, rules)
        advice = f"Did you mean {code(suggestion)}?" if suggestion else "`agent-config-ls explain` lists them."
        raise UsageError(f"There is no rule {code(arguments.rule)}. {advice}")
    return 0


def _analysis_of(workspace: Workspace, argument: Path) -> Analysis:
    """The analysis of a file that the command line names. Raises `UsageError` if it is no config."""
    path = canonical(argument.absolute())
    if not workspace.files.is_file(path):
        raise UsageError(f"{argument} is not a file.")
    analysis = workspace.analysis(path)
    if analysis is None:
        raise UsageError(f"{argument} is not a config of {ANY_FRAMEWORK}.")
    return analysis
