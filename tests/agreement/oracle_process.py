"""The oracle's side of the pipe: `python -P oracle_process.py KIND/oracle.py`.

It runs under a framework's interpreter, so it uses the standard library only. The harness must stay off `sys.path`
there, or our folder `lllm` would shadow the real framework. So an oracle is loaded by its file, and can import nothing
from the harness.
"""

import importlib.util
import json
import math
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path

SECONDS_PER_WORKSPACE = 60
_NETWORK_EVENTS = {"socket.bind", "socket.connect", "socket.getaddrinfo", "socket.sendto"}


def serve(oracle):
    """Answers each folder that standard input names with one line: the oracle's report, as JSON, from a fresh fork."""
    # The answers get standard output to themselves, and whatever the framework prints is dropped.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.dont_write_bytecode = True
    sys.addaudithook(_refuse_network)
    for line in sys.stdin:
        root = Path(line.rstrip("\n"))
        print(_answer_from_a_fork(oracle, root), file=answers, flush=True)


def _answer_from_a_fork(oracle, root):
    """The report as JSON, once the fork has ended. Until then, a framework's threads may write to the workspace."""
    with tempfile.TemporaryFile("w+") as answer:
        child_pid = os.fork()
        if child_pid == 0:
            json.dump(_report_on(oracle, root), answer)
            answer.flush()
            os._exit(0)
        _, status = os.waitpid(child_pid, 0)
        if status:
            return json.dumps({"oracle_crash": f"The fork ended with status {status}."})
        answer.seek(0)
        return answer.read()


def jsonable(value):
    """A value as it looks after the pipe. Ours pass through here too, so that both are compared in one form."""
    if isinstance(value, dict):
        return {_jsonable_key(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, float) and not math.isfinite(value):
        return f"<{value}>"
    if value is None or isinstance(value, str | int | float):
        return value
    return f"<{value}>"


def _jsonable_key(key):
    if isinstance(key, str):
        return key
    return f"<{key}>"


def _import_oracle(path):
    spec = importlib.util.spec_from_file_location("oracle", path)
    oracle = importlib.util.module_from_spec(spec)
    sys.modules["oracle"] = oracle
    spec.loader.exec_module(oracle)
    return oracle


def _report_on(oracle, root):
    """The oracle's report, run in the workspace's folder, or its traceback. An alarm ends a fork that hangs."""
    signal.alarm(SECONDS_PER_WORKSPACE)
    try:
        os.chdir(root)
        return jsonable(oracle.run_framework(root))
    except BaseException:
        return {"oracle_crash": traceback.format_exc()}


def _refuse_network(event, _arguments):
    if event in _NETWORK_EVENTS:
        raise OSError(f"an oracle may not use the network ({event})")


if __name__ == "__main__":
    serve(_import_oracle(sys.argv[1]))
