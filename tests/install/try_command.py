"""Tries `explain`, `check` and the server of an installed command. Usage: try_command.py COMMAND EXAMPLES_FOLDER"""

import json
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "bench"))

from lsp_client import Client

TIMEOUT_SECONDS = 60


def main():
    """Try the command on every example, and fail at the first wrong answer."""
    command = sys.argv[1]
    examples = sorted(Path(sys.argv[2]).resolve().iterdir())
    subprocess.run([command, "explain", "unknown-base"], check=True, stdout=subprocess.DEVNULL)
    for example in examples:
        findings = run_check(command, example)
        if findings:
            assert_server_reports(command, example, findings[0])
    print(f"{command} works on {len(examples)} examples.")


def run_check(command, example):
    """The findings of `check`. Fails unless it has findings exactly when the example's name ends in `-mistakes`."""
    process = subprocess.run([command, "check", "--format", "json"], cwd=example, capture_output=True, check=False)
    findings = json.loads(process.stdout)
    if example.name.endswith("-mistakes"):
        assert process.returncode == 1, process
        assert findings, process
    else:
        assert process.returncode == 0, process
        assert not findings, process
    assert not process.stderr, process
    return findings


def assert_server_reports(command, example, finding):
    """Assert that opening a finding's file in the server gives a diagnostic with the same message."""
    path = example / finding["path"]
    with Client([command, "--stdio"], example) as client:
        client.open(path, path.read_text(encoding="utf-8"))
        assert client.wait_for(lambda: path in client.diagnostics, TIMEOUT_SECONDS)
        assert finding["message"] in [diagnostic["message"] for diagnostic in client.diagnostics[path]]


if __name__ == "__main__":
    main()
