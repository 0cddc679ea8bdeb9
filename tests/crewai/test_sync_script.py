"""The scripts that write the tables of releases and of tools, on made-up wheels."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

SCRIPT = Path(__file__).parents[2] / "scripts" / "sync_crewai.py"
OLD = """
class Base(BaseModel):
    _private: int = PrivateAttr()
    limit: Optional[int] = Field(default=20)
class Agent(Base):
    gone: List[str] = Field(default_factory=list)
class Task(BaseModel):
    rule: Optional[Callable] = None
class Process(str, Enum):
    plain = "plain"
class Crew(BaseModel):
    process: Process = Field(default=Process.plain)
"""
NEW = OLD.replace(
    "    gone: List[str] = Field(default_factory=list)", "    limit: int = Field(default=25, deprecated=True)"
)
NEW = (
    NEW.replace("Optional[Callable]", "Rule | None")
    + 'Rule: TypeAlias = Callable[[], bool] | str\nDEFAULT_LLM_MODEL = "m"\n'
)


def run_script(folder):
    command = [sys.executable, SCRIPT, folder, "--table", folder / "table.json"]
    return subprocess.run(command, capture_output=True, text=True)


def test_each_change_is_recorded_once(tmp_path):
    for release, source in (("0.9.0", OLD), ("0.10.0", NEW), ("0.11.0", NEW)):
        with ZipFile(tmp_path / f"crewai-{release}-py3-none-any.whl", "w") as wheel:
            wheel.writestr("crewai/core.py", source)
    assert run_script(tmp_path).returncode == 0
    assert json.loads((tmp_path / "table.json").read_text()) == {
        "releases": ["0.9.0", "0.10.0", "0.11.0"],
        "default_models": {"0.10.0": "m"},
        "Agent": {
            "gone": {"0.9.0": {"type": ["array"], "items": {"type": ["string"]}}, "0.10.0": None},
            "limit": {
                "0.9.0": {"type": ["integer", "null"], "default": 20},
                "0.10.0": {"type": ["integer"], "default": 25, "deprecated": True},
            },
        },
        "Task": {
            "rule": {
                "0.9.0": {"type": ["null"], "default": None},
                "0.10.0": {"type": ["string", "null"], "default": None},
            }
        },
        "Crew": {"process": {"0.9.0": {"type": ["string"], "enum": ["plain"], "default": "plain"}}},
    }


def test_a_folder_with_no_wheel_is_named(tmp_path):
    result = run_script(tmp_path)
    assert (result.returncode, "holds no wheel" in result.stderr) == (2, True)


TOOLS = """
__all__ = ["PlainTool", "KeyedTool", "BuiltTool", "Options"]
class PlainTool(BaseTool):
    name: str = "plain"
class KeyedTool(PlainTool):
    key: str = Field(..., description="a")
    limit: int = Field(default=3)
class BuiltTool(KeyedTool):
    def __init__(self, url, timeout=5): ...
class Options(BaseModel): ...
"""


def test_the_table_of_tools(tmp_path):
    path = tmp_path / "crewai_tools-1.2.0-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        wheel.writestr("crewai_tools/__init__.py", TOOLS)
        for folder in ("rag", "tools/plain_tool", "tools/keyed"):
            wheel.writestr(f"crewai_tools/{folder}/__init__.py", "")
    table = tmp_path / "table.json"
    subprocess.run([sys.executable, SCRIPT.with_name("sync_crewai_tools.py"), path, "--table", table], check=True)
    assert json.loads(table.read_text()) == {
        "release": "1.2.0",
        "modules": ["plain_tool", "rag", "tools"],
        "other_exports": ["Options"],
        "tools": {"BuiltTool": ["url"], "KeyedTool": ["key"], "PlainTool": []},
    }
