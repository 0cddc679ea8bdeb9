"""Each framework in an environment of its own, and the oracle process that runs there."""

import json
import subprocess
import sys
from pathlib import Path

HARNESS = Path(__file__).resolve().parent
REPOSITORY = HARNESS.parents[1]
BUILD = REPOSITORY / "build"
_VENVS = BUILD / "frameworks"


def interpreter_for(kind, ready_venvs=None):
    """The Python that has a kind's framework. It is installed if need be, unless `ready_venvs` names a folder."""
    if ready_venvs:
        return ready_venvs.absolute() / kind.venv / "bin" / "python"
    folder = _VENVS / kind.venv
    python = folder / "bin" / "python"
    record = folder / "installed.txt"
    installed = set()
    if python.exists() and record.exists():
        installed = set(record.read_text().splitlines())
    if not installed.issuperset(kind.requirements):
        print(f"Installing {' '.join(kind.requirements)}", flush=True)
        _run(sys.executable, "-m", "venv", "--without-pip", folder)
        options = ["--quiet", "--python", python]
        if kind.precompile:
            options.append("--compile-bytecode")
        _run(_uv(), "pip", "install", *options, *kind.requirements)
        installed.update(kind.requirements)
        record.write_text("\n".join(sorted(installed)))
    return python


class Oracle:
    """A process that runs a kind's oracle.py under the framework's interpreter. It ends with the `with` block."""

    def __init__(self, python, script):
        self.script = script
        # Python puts a script's folder first on `sys.path`, where our folder `lllm` would shadow the real
        # framework. `-P` leaves it off.
        command = [python, "-P", HARNESS / "oracle_process.py", script]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()

    def run_framework(self, root):
        """The oracle's report on the workspace in a folder."""
        print(root, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise SystemExit(f"{self.script.parent.name}/{self.script.name} ended without an answer.")
        return json.loads(answer)


def _uv():
    """The path of the `uv` command, which is installed on first use."""
    folder = _VENVS / "uv"
    uv = folder / "bin" / "uv"
    if not uv.exists():
        _run(sys.executable, "-m", "venv", folder)
        _run(folder / "bin" / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv<1")
    return uv


def _run(*command):
    subprocess.run(command, check=True)
