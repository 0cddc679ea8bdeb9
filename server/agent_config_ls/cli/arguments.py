"""The command line's grammar."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from agent_config_ls import __version__
from agent_config_ls.frameworks import ANY_FRAMEWORK


class UsageError(Exception):
    """The command line asks for something that is not there, or for things that do not go together."""


def parse_arguments(words: list[str]) -> Namespace:
    """The parsed command line. Its `command` is None when the language server is wanted."""
    parser = ArgumentParser(
        prog="agent-config-ls",
        description=f"Shows what {ANY_FRAMEWORK} will do with its config files. "
        "With no command, it runs the language server.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="run the language server on standard input and output")
    # vscode-languageclient may add this.
    parser.add_argument("--clientProcessId", help=SUPPRESS)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    check = commands.add_parser(
        "check",
        help="report errors and warnings",
        epilog="Exits with 0, with 1 on an error, or with 2 on wrong arguments.",
    )
    _add_check_arguments(check)

    diff = commands.add_parser(
        "diff",
        help="print how the effective configs differ from those of a git revision",
        epilog="Exits with 0, or with 2 on wrong arguments, an unknown revision or no repository.",
    )
    diff.add_argument("revision", nargs="?", metavar="REV", help="the revision to compare with (default: HEAD)")
    diff.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="only what changes in these, or through them")
    diff.add_argument("--format", choices=("text", "json", "markdown"), default="text")
    diff.add_argument("--exit-code", action="store_true", help="exit with 1 if anything has changed")

    show = commands.add_parser("show", help="print the effective config, each value with its origin")
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("--agent", metavar="NAME", help="print this agent alone (or this task, or a loop's state)")
    show.add_argument("--format", choices=("yaml", "json"), default="yaml")
    show.add_argument("--mask-secrets", action="store_true", help="print stars in place of keys and passwords")

    graph = commands.add_parser("graph", help="print a base chain, an agent graph, a loop or a crew as Mermaid")
    graph.add_argument("file", type=Path, metavar="FILE")

    explain = commands.add_parser("explain", help="print a rule's page, or list the rules")
    explain.add_argument("rule", nargs="?", metavar="RULE")

    # argparse takes no more paths once an option has come between them, as in `diff main --exit-code configs`.
    arguments, rest = parser.parse_known_args(words)
    if rest and (not hasattr(arguments, "paths") or any(word.startswith("-") and word != "--" for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.paths = [*arguments.paths, *(Path(word) for word in rest if word != "--")]
    return arguments


def _add_check_arguments(check: ArgumentParser) -> None:
    check.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: .)")
    check.add_argument("--format", choices=("text", "json", "github", "sarif"), default="text")
    check.add_argument("--strict", action="store_true", help="exit with 1 on a warning or a bad setting too")
    check.add_argument("--fix", action="store_true", help="apply the fixes that cannot change what was meant")
    check.add_argument("--select", action="append", metavar="RULES", help="report only these rules, comma-separated")
    check.add_argument("--ignore", action="append", metavar="RULES", help="do not report these rules")
    check.add_argument("--baseline", type=Path, metavar="FILE", help="report only the findings that this file lacks")
    check.add_argument("--stdin-filename", type=Path, metavar="PATH", help="check standard input as this file")
    check.add_argument("--tracked", action="store_true", help="check as if the files that git does not track were gone")

    instead = check.add_argument_group("in place of the findings").add_mutually_exclusive_group()
    instead.add_argument("--statistics", action="store_true", help="print how many findings each rule has")
    instead.add_argument("--diff", action="store_true", help="print what --fix would do, and change nothing")
    instead.add_argument("--show-files", action="store_true", help="print the files that would be checked, and as what")
    instead.add_argument("--write-baseline", type=Path, metavar="FILE", help="record the findings in this file")
