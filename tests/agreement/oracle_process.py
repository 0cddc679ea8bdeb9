"""The oracle's side of the pipe. It runs under a framework's interpreter, so it uses the standard library only."""

import importlib.util
import json
import math
import os
import signal
import sys
import traceback
from pathlib import Path

SECONDS_PER_WORKSPACE = 60
_NETWORK_EVENTS = {"socket.bind", "socket.connect", "socket.getaddrinfo", "socket.sendto"}


def jsonable(value):
    """A value as it looks after the pipe. Ours pass through here too, so that both are compared in one form."""
    if isinstance(value, dict):
        return {key if isinstance(key, str) else f"<{key}>": jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, float) and not math.isfinite(value):
        return f"<{value}>"
    return value if value is None or isinstance(value, str | int | float) else f"<{value}>"


def serve(judge):
    """Answer each folder named on standard input with one line: the JSON of `judge(folder)`, run in that folder."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.dont_write_bytecode = True
    sys.addaudithook(_refuse_network)
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            print(json.dumps(_answer(judge, Path(line.rstrip("\n")))), file=answers, flush=True)
            os._exit(0)
        if status := os.waitpid(child, 0)[1]:
            print(json.dumps({"oracle_fault": f"The fork ended with status {status}."}), file=answers, flush=True)


def _answer(judge, root):
    signal.alarm(SECONDS_PER_WORKSPACE)
    try:
        os.chdir(root)
        return jsonable(judge(root))
    except BaseException:
        return {"oracle_fault": traceback.format_exc()}


def _refuse_network(event, _arguments):
    if event in _NETWORK_EVENTS:
        raise OSError(f"an oracle may not use the network ({event})")


if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location("oracle", sys.argv[1])
    oracle = sys.modules["oracle"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(oracle)
    serve(oracle.judge)
