"""The `git.exe` of `make test-windows`. It runs under Wine, and passes its work on to Linux's git.

Wine starts a Linux program, but gives it no pipes and cannot wait for it. So the streams and the exit code travel
over the loopback interface.
"""

import _winapi
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress

_DRIVES = os.environ["WINEPREFIX"] + "/dosdevices"
_DRIVE_C = os.environ["WINEPREFIX"] + "/drive_c"
_WINDOWS_PATH = re.compile(r"(?P<scheme>file://)?/?(?P<drive>[A-Za-z]:)(?P<rest>[\\/].*)")
# The order of the connections is that of `main`.
_SCRIPT = 'to=/dev/tcp/127.0.0.1/$0; exec 3<$to 4>$to 5>$to 6>$to; env "$@" <&3 >&4 2>&5; echo $? >&6'
_CHUNK_BYTES = 1 << 16


def main():
    """Run git, and return its exit code."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = str(listener.getsockname()[1])
    arguments = map(_for_linux, sys.argv[1:])
    _start_on_linux(["Z:/bin/bash", "-c", _SCRIPT, port, *_variables(), "git", *arguments])
    stdin, stdout, stderr, status = (listener.accept()[0] for _ in range(4))
    threading.Thread(target=_send_input, args=[stdin], daemon=True).start()
    errors = threading.Thread(target=_pass_on, args=[stderr, sys.stderr.buffer])
    errors.start()
    _pass_on(stdout, sys.stdout.buffer)
    errors.join()
    return int(status.recv(_CHUNK_BYTES))


def _variables():
    """The assignments for git's environment. Wine would pass on its own `HOME`, and paths as Windows spells them."""
    variables = {name: value for name, value in os.environ.items() if name.startswith("GIT_") or name == "HOME"}
    # Drive C: lies in this project's own repository.
    variables.setdefault("GIT_CEILING_DIRECTORIES", _DRIVE_C)
    return [f"{name}={_for_linux(value)}" for name, value in variables.items()]


def _for_linux(word):
    """A word as it is, or in Linux's spelling if it is an absolute path or the URL of one."""
    match = _WINDOWS_PATH.fullmatch(word)
    if match is None:
        return word
    rest = match["rest"].replace("\\", "/")
    return f"{match['scheme'] or ''}{_DRIVES}/{match['drive'].lower()}{rest}"


def _start_on_linux(command):
    # `Popen` needs a handle of the process, and Wine gives none.
    command_line = subprocess.list2cmdline(command)
    _winapi.CreateProcess(None, command_line, None, None, False, 0, None, None, subprocess.STARTUPINFO())


def _send_input(connection):
    with suppress(OSError):
        while chunk := os.read(sys.stdin.fileno(), _CHUNK_BYTES):
            connection.sendall(chunk)
        connection.shutdown(socket.SHUT_WR)


def _pass_on(connection, stream):
    while chunk := connection.recv(_CHUNK_BYTES):
        stream.write(chunk.replace(_DRIVE_C.encode(), b"C:"))
        stream.flush()


if __name__ == "__main__":
    # The thread that reads standard input may wait for ever.
    os._exit(main())
