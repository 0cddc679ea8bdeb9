"""Each framework in an environment of its own, and the oracle process that runs there."""

import json
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = REPOSITORY / "build"
_VENVS = BUILD / "frameworks"


def interpreter_for(kind, ready_venvs=None):
    if ready_venvs:
        return ready_venvs.absolute() / kind.venv / "bin" / "python"
    folder = _VENVS / kind.venv
    python, record = folder / "bin" / "python", folder / "installed.txt"
    installed = set(record.read_text().splitlines()) if python.exists() and record.exists() else set()
    if not installed >= set(kind.requirements):
        print(f"Installing {' '.join(kind.requirements)}", flush=True)
        _run(sys.executable, "-m", "venv", "--without-pip", folder)
        _run(_uv(), "pip", "install", "--quiet", "--compile-bytecode", "--python", python, *kind.requirements)
        record.write_text("\n".join(sorted({*installed, *kind.requirements})))
    return python


def _uv():
    folder = _VENVS / "uv"
    if not (folder / "bin" / "uv").exists():
        _run(sys.executable, "-m", "venv", folder)
        _run(folder / "bin" / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv<1")
    return folder / "bin" / "uv"


def _run(*command):
    subprocess.run(command, check=True)


class Oracle:
    def __init__(self, python, script):
        self.script = script
        command = [python, "-P", Path(__file__).with_name("oracle_process.py"), script]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()

    def judge(self, root):
        print(root, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise SystemExit(f"{self.script.name} ended without an answer.")
        return json.loads(answer)
