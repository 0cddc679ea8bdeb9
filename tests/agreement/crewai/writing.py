"""The files of a plan. Writing makes no random choice, so a mistake changes only the text that it concerns."""

import posixpath
from textwrap import indent

import yaml

from .plan import Verbatim
from .writing_crews import crew_modules
from .writing_main import main_module

_PROSE_KEYS = ("role", "goal", "backstory", "description", "expected_output")


def planned_texts(plan):
    """The text of each file, by its path."""
    files = {}
    for path, text in _python_files(plan).items():
        text = text.replace("    ", plan.style.indent)
        files[path] = text.replace("\n", plan.style.line_end)
    for path, entries in ((plan.agents_path, plan.agent_entries), (plan.tasks_path, plan.task_entries)):
        if entries:
            files[config_file(plan, path)] = _yaml_text(entries, plan.style)
    files |= plan.other_files
    return {path: text for path, text in files.items() if text is not None}


def config_file(plan, path):
    """The place in the project of a path that starts from the crews' folder."""
    return posixpath.normpath(posixpath.join(plan.crew_folder, path))


def _python_files(plan):
    files = {}
    for module, text in crew_modules(plan).items():
        files[posixpath.join(plan.crew_folder, f"{module}.py")] = text
    # A crew may be in `main.py` itself.
    main = posixpath.join(plan.package, "main.py")
    files[main] = files.get(main, "") + main_module(plan)
    if plan.package:
        files[f"{plan.package}/__init__.py"] = ""
    return files


def _yaml_text(entries, style):
    """The text of a file of entries. An entry that an alias names gets its key as an anchor."""
    texts = {key: _entry_text(entry, style) for key, entry in entries.items()}
    whole = "".join(texts.values())
    blocks = []
    for key, text in texts.items():
        anchor = ""
        if f" *{key}\n" in whole:
            anchor = f" &{key}"
        blocks.append(f"{key}:{anchor}{text}")
    return "\n".join(blocks)


def _entry_text(entry, style):
    """What follows an entry's key."""
    if isinstance(entry, Verbatim):
        return f" {entry}\n"
    if not entry:
        return " {}\n"
    settings = [_setting_text(key, value, style) for key, value in entry.items()]
    return "\n" + indent("".join(settings), "  ")


def _setting_text(key, value, style):
    if isinstance(value, Verbatim):
        return f"{key}: {value}\n"
    if key in _PROSE_KEYS and isinstance(value, str) and style.prose:
        return f"{key}: {style.prose}\n  {value}\n"
    flow_style = False
    if isinstance(value, list) and style.has_flow_lists:
        flow_style = None
    return yaml.safe_dump({key: value}, allow_unicode=True, default_flow_style=flow_style)
