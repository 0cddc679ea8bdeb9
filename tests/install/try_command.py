"""Tries an installed command on the examples: `check`, `explain`, and the server. Takes the command and the folder."""

import json
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "bench"))

from lsp_client import Client

command, examples = sys.argv[1], Path(sys.argv[2]).resolve()
subprocess.run([command, "explain", "unknown-base"], check=True, stdout=subprocess.DEVNULL)
for example in sorted(examples.iterdir()):
    done = subprocess.run([command, "check", "--format", "json"], cwd=example, capture_output=True, check=False)
    findings = json.loads(done.stdout)
    assert (done.returncode, bool(findings)) == ((1, True) if example.name.endswith("-mistakes") else (0, False)), done
    assert not done.stderr, done
    for first in findings[:1]:
        with Client([command, "--stdio"], example) as client:
            client.open(path := example / first["path"], path.read_text(encoding="utf-8"))
            assert client.wait_for(lambda client=client, path=path: path in client.diagnostics, 60)
            assert first["message"] in [one["message"] for one in client.diagnostics[path]]
print(f"{command} works on {len(list(examples.iterdir()))} examples.")
