"""Running a command. Each one imports its features itself, which keeps `check` quick to start."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from agent_config_ls.frameworks import ANY_FRAMEWORK, FRAMEWORKS
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.paths import canonical, working_folder
from agent_config_ls.model.workspace import Workspace

from .arguments import UsageError
from .check import check
from .output import discard, prepare_streams, print_notice, reader_may_leave
from .rule_names import require_rule
from .targets import workspace_for_file


def run(arguments: Namespace) -> int:
    """Run the command that the arguments name, and return its exit code."""
    prepare_streams()
    commands = {"check": check, "diff": _diff, "show": _show, "graph": _graph, "explain": _explain}
    exit_code = 0
    try:
        with reader_may_leave():
            exit_code = commands[arguments.command](arguments)
    except UsageError as error:
        print_notice(str(error))
        return 2
    except Unavailable as error:
        print_notice(str(error))
        return 1
    except OSError as error:
        # Such as a full disk under the file that the output goes to.
        discard(sys.stdout)
        print_notice(str(error))
        return 2
    return exit_code


def _diff(arguments: Namespace) -> int:
    from .diff import diff

    return diff(arguments)


def _show(arguments: Namespace) -> int:
    from agent_config_ls.features.effective_config import as_json, as_yaml, with_assumption

    analysis = _analysis_of(arguments.file)
    effective = analysis.checked_effective(arguments.agent)
    if arguments.format == "yaml":
        text = as_yaml(effective, working_folder(), arguments.mask_secrets)
        sys.stdout.write(with_assumption(text, analysis.assumption))
        return 0
    # JSON has no comments, and every key of the output is a setting.
    if analysis.assumption:
        print_notice(analysis.assumption)
    sys.stdout.write(as_json(effective, arguments.mask_secrets))
    return 0


def _graph(arguments: Namespace) -> int:
    from agent_config_ls.features.mermaid import mermaid

    analysis = _analysis_of(arguments.file)
    analysis.require_parsable()
    sys.stdout.write(mermaid(analysis.graph()))
    return 0


def _explain(arguments: Namespace) -> int:
    from agent_config_ls.features.rule_pages import rule_page

    workspace = Workspace(FRAMEWORKS)
    rules = workspace.rules
    if arguments.rule is None:
        width = max(len(name) for name in rules)
        for name in sorted(rules):
            print(f"{name:{width}}  {rules[name].summary}")
        return 0
    require_rule(workspace, arguments.rule)
    sys.stdout.write(rule_page(rules[arguments.rule]))
    return 0


def _analysis_of(argument: Path) -> Analysis:
    """The analysis of a file that the command line names. Raises `UsageError` if it is no config."""
    path = canonical(argument.absolute())
    workspace = workspace_for_file(path)
    if not workspace.files.is_file(path):
        raise UsageError(f"{argument} is not a file.")
    analysis = workspace.analysis(path)
    if analysis is None:
        raise UsageError(f"{argument} is not a config of {ANY_FRAMEWORK}.")
    return analysis
