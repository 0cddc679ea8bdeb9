"""Real workspaces to test properties on: the examples and the acceptance cases, each as its texts by file."""

from pathlib import Path

from .marked import parse

_REPOSITORY = Path(__file__).parents[2]
_CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".jsonc", ".local.md")


def configs_in(files):
    """The names of a sample's files that the server may check, which leaves out all Python but a crew's."""
    suffixes = _CONFIG_SUFFIXES
    if any("CrewBase" in text for text in files.values()):
        suffixes += ("crew.py", "main.py")
    names = [name for name in files if name != "pyproject.toml"]
    return [name for name in names if name.endswith(suffixes) or name.startswith(".claude/commands/ll/")]


def _read_examples():
    folders = sorted((_REPOSITORY / "examples").iterdir())
    return {folder.name: _read_folder(folder) for folder in folders if folder.is_dir()}


def _read_folder(folder):
    files = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            files[path.relative_to(folder).as_posix()] = path.read_text(encoding="utf-8")
    return files


def _read_cases():
    cases = {}
    for path in sorted((_REPOSITORY / "tests" / "cases").glob("*/*.txt")):
        cases[f"{path.parent.name}/{path.stem}"] = parse(path.read_text(encoding="utf-8")).files
    return cases


EXAMPLES = _read_examples()
SAMPLES = EXAMPLES | _read_cases()
