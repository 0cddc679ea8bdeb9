"""Real workspaces to run properties over: the examples and the acceptance cases."""

from pathlib import Path

from .marked import parse

REPOSITORY = Path(__file__).parents[2]
CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".local.md")


def _files_in(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


EXAMPLES = {folder.name: _files_in(folder) for folder in sorted((REPOSITORY / "examples").iterdir()) if folder.is_dir()}
CASES = {
    f"{path.parent.name}/{path.stem}": parse(path.read_text(encoding="utf-8")).files
    for path in sorted((REPOSITORY / "tests" / "cases").glob("*/*.txt"))
}
SAMPLES = EXAMPLES | CASES


def configs_in(files):
    return [name for name in files if name.endswith(CONFIG_SUFFIXES) or name.startswith(".claude/commands/ll/")]


def fingerprint(findings):
    """All that a user sees of findings, in a form that compares across workspaces."""
    return [
        (
            *(one.rule, one.severity, one.span.identity, one.message),
            [(related.span.identity, related.message) for related in one.related],
            [(fix.title, [(edit.span.identity, edit.text) for edit in fix.edits]) for fix in one.fixes],
        )
        for one in findings or ()
    ]
