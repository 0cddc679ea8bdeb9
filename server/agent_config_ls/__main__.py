"""The `agent-config-ls` command. Each branch imports only what it needs, which keeps `check` quick to start."""

from __future__ import annotations

import gc
import sys

# What a shell reports for a program that Ctrl-C ended.
_INTERRUPTED = 130


def main() -> int:
    """Run the command or the language server, and return the exit code."""
    try:
        return _run()
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run() -> int:
    # Importing makes many objects and no garbage.
    gc.disable()
    from .cli.arguments import parse_arguments

    arguments = parse_arguments(sys.argv[1:])
    if arguments.command is None:
        from .lsp.quick_imports import import_protocol

        import_protocol()
        from .lsp.main import serve

        serve()
        return 0
    from .cli.commands import run

    # What was imported lives for good, and a short run gains nothing from collecting often.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    exit_code = run(arguments)
    # Python collects garbage several times as it exits, and would walk through every cached tree each time.
    gc.freeze()
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
