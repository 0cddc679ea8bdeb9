"""The script that follows a little-loops release, run on a tiny made-up package."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "sync_little_loops.py"

LOOP = """
name: tidy
description: Tidies
import: [lib/parts.yaml]
initial: prompt
max_steps: 7
shell_pid_ok: true
context: {next: word, blank: "", limit: 3, since: 2020-01-01, cap: .inf}
artifact_output: {from: out.html, on: [all done]}
parameters:
  action: {type: enum, values: [fast, slow], default: fast, description: Speed}
  goal: {type: string, default: Make it neat}
states:
  prompt:
    action: ls
    capture: listing
    evaluate: {type: output_contains, pattern: OK}
    route: {description: all done}
    on_error: all done
  call: {loop: other, with: {count: "${context.limit}", note: Be kind}, next: null}
  all done: {terminal: true}
"""

PACKAGE = {
    "__init__.py": '__version__ = "9.1"\nraise SystemExit("imported")\n',
    "config-schema.json": '{"properties": {"project": {"properties": {"name": {}}}}}',
    "config/core.py": """
class BRConfig:
    def parse(self):
        self.project = Project.from_dict(self._raw_config.get("project", {}))

class Project:
    @classmethod
    def from_dict(cls, data):
        return cls(data.get("src_dir"))
""",
    "fsm/schema.py": """
class FSMLoop:
    @classmethod
    def from_dict(cls, data):
        return cls(data["name"], {name: State.from_dict(state) for name, state in data.get("states", {}).items()})

class State:
    @classmethod
    def from_dict(cls, data):
        check = data.get("evaluate") or {}
        return cls(data.get("next"), data.get("fragment_name"), check["type"], "terminal" in data)
""",
    "fsm/validation/_base.py": 'KNOWN_TOP_LEVEL_KEYS: frozenset[str] = frozenset({"flow"})',
    "loops/tidy.yaml": LOOP,
    "loops/lib/parts.yaml": "fragments: {gate: {action_type: shell, action: exit 0}}",
    "loops/.history/old.yaml": "name: old",
}


@pytest.fixture
def package(tmp_path: Path) -> Path:
    """The folder of the made-up package, inside a virtual environment."""
    folder = tmp_path / "env" / "lib" / "python3.11" / "site-packages" / "little_loops"
    for name, text in PACKAGE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def index(tmp_path: Path) -> Path:
    """A path for the index, with no file there yet."""
    return tmp_path / "index.json"


def sync(path: Path, index: Path, *options: str) -> subprocess.CompletedProcess[str]:
    """Run the script on a package or an environment."""
    command = [sys.executable, str(SCRIPT), str(path), "--index", str(index), *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_index_keeps_structure_and_drops_prose(package: Path, index: Path) -> None:
    assert sync(package, index).returncode == 0
    text = index.read_text(encoding="utf-8")
    file_lines = text.splitlines()[1:-1]
    assert [line.split(":")[0] for line in file_lines] == ['"lib/parts.yaml"', '"tidy.yaml"']
    assert json.loads(text)["release"] == "9.1"
    assert json.loads(text)["files"] == {
        "lib/parts.yaml": {"fragments": {"gate": {"action_type": "shell", "action": "…"}}},
        "tidy.yaml": {
            "name": "tidy",
            "description": "…",
            "import": ["lib/parts.yaml"],
            "initial": "prompt",
            "max_steps": 7,
            "shell_pid_ok": True,
            "context": {"next": "…", "blank": "", "limit": 3, "since": "…", "cap": "…"},
            "artifact_output": {"from": "out.html", "on": ["all done"]},
            "parameters": {
                "action": {"type": "enum", "values": ["fast", "slow"], "default": "fast", "description": "…"},
                "goal": {"type": "string", "default": "…"},
            },
            "states": {
                "prompt": {
                    "action": "…",
                    "capture": "listing",
                    "evaluate": {"type": "output_contains", "pattern": "…"},
                    "route": {"description": "all done"},
                    "on_error": "all done",
                },
                "call": {"loop": "other", "with": {"count": "${context.limit}", "note": "…"}, "next": None},
                "all done": {"terminal": True},
            },
        },
    }


@pytest.mark.parametrize("levels_up", [0, 3], ids=["site-packages", "environment"])
def test_package_is_found_from_above(package: Path, index: Path, levels_up: int) -> None:
    assert sync(package.parents[levels_up], index).returncode == 0
    assert index.is_file()


def test_two_copies_are_refused(package: Path, index: Path) -> None:
    (package.parents[2] / "python3.12" / "site-packages" / "little_loops").mkdir(parents=True)
    assert "several copies" in sync(package.parents[3], index).stderr


def test_check_writes_nothing_and_fails_on_a_stale_index(package: Path, index: Path) -> None:
    assert sync(package, index, "--check").returncode == 1
    assert not index.exists()
    sync(package, index)
    assert sync(package, index, "--check").returncode == 0

    before = index.read_bytes()
    (package / "loops" / "new.yaml").write_text("name: new")
    result = sync(package, index, "--check")
    assert result.returncode == 1
    assert index.read_bytes() == before
    assert "is stale" in result.stdout


@pytest.mark.parametrize(
    ("file", "key", "report"),
    [
        ("config-schema.json", "name", "ll-config.schema.json lacks project.on_novel"),
        ("config-schema.json", "project", "ll-config.schema.json lacks on_novel"),
        ("config/core.py", "src_dir", "ll-config.schema.json lacks project.on_novel"),
        ("fsm/schema.py", "name", "ll-loop.schema.json lacks on_novel"),
        ("fsm/schema.py", "terminal", "ll-loop.schema.json lacks states.*.on_novel"),
        ("fsm/schema.py", "type", "ll-loop.schema.json lacks states.*.evaluate.on_novel"),
        ("fsm/validation/_base.py", "flow", "ll-loop.schema.json lacks on_novel"),
    ],
)
def test_new_key_is_reported(package: Path, index: Path, file: str, key: str, report: str) -> None:
    (package / file).write_text(PACKAGE[file].replace(f'"{key}"', '"on_novel"'))
    result = sync(package, index)
    assert result.returncode == 0
    assert result.stdout.splitlines()[1:] == [report]
    assert sync(package, index, "--check").returncode == 1


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("__init__.py", b"", "does not set __version__"),
        ("config-schema.json", b"{", "config-schema.json: "),
        ("config-schema.json", b"[]", "a mapping was expected"),
        ("config/core.py", b"", "does not define BRConfig"),
        ("fsm/schema.py", b"", "does not define FSMLoop"),
        ("fsm/schema.py", b"class (", "schema.py: "),
        ("loops/tidy.yaml", b"a: [", "tidy.yaml: "),
        ("loops/tidy.yaml", b"- a", "a mapping was expected"),
        ("loops/tidy.yaml", b"\xff", "tidy.yaml: "),
        ("loops/tidy.yaml", b"&a {b: *a}", "tidy.yaml: "),
    ],
)
def test_broken_package_gets_a_message(package: Path, index: Path, file: str, content: bytes, message: str) -> None:
    (package / file).write_bytes(content)
    result = sync(package, index)
    assert result.returncode == 2
    assert result.stderr.startswith("error: ")
    assert message in result.stderr
    assert not index.exists()


def test_bad_paths_get_a_message(package: Path, index: Path, tmp_path: Path) -> None:
    assert "is not a folder" in sync(tmp_path / "absent", index).stderr
    assert "neither a little_loops package" in sync(package / "fsm", index).stderr
    assert "cannot write" in sync(package, tmp_path / "absent" / "index.json").stderr
