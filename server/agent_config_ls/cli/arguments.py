"""The command line's grammar."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from agent_config_ls import __version__
from agent_config_ls.frameworks import ANY_FRAMEWORK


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
    check.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: .)")
    check.add_argument("--format", choices=("text", "json", "github", "sarif"), default="text")
    check.add_argument("--strict", action="store_true", help="exit with 1 on a warning too")
    check.add_argument("--fix", action="store_true", help="apply the fixes that cannot change what was meant")

    show = commands.add_parser("show", help="print the effective config, each value with its origin")
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("--agent", metavar="NAME", help="print this agent alone (or this task, or a loop's state)")
    show.add_argument("--format", choices=("yaml", "json"), default="yaml")

    graph = commands.add_parser("graph", help="print a base chain, an agent graph, a loop or a crew as Mermaid")
    graph.add_argument("file", type=Path, metavar="FILE")

    explain = commands.add_parser("explain", help="print a rule's page, or list the rules")
    explain.add_argument("rule", nargs="?", metavar="RULE")
    return parser.parse_args(words)
