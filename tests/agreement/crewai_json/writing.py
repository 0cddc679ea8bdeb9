"""The files of a plan. Writing makes no random choice, so a mistake changes only the text that it concerns."""

import itertools
import json


def planned_texts(plan):
    """The text of each file, by its path."""
    files = {plan.crew_file: jsonc_text(plan.crew, plan.style)}
    for name, agent in plan.agents.items():
        files[plan.agent_file(name)] = jsonc_text(agent, plan.style)
    files |= plan.other_files
    if plan.definition is not None:
        files["pyproject.toml"] += f"definition = {plan.definition}\n"
    return files


def jsonc_text(value, style):
    """The text of a file that holds this value."""
    comments = itertools.cycle(style.comments)
    lines = _comment_lines(comments) + _lines_of(value, style, comments)
    return "\n".join(lines) + "\n"


def _lines_of(value, style, comments):
    """The lines of a value, not indented."""
    one_line = json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list) or len(one_line) <= style.inline_length:
        return [one_line]
    if isinstance(value, dict):
        opening, closing = "{}"
        entries = [_entry_lines(key, item, style, comments) for key, item in value.items()]
    else:
        opening, closing = "[]"
        entries = [_lines_of(item, style, comments) for item in value]
    body = []
    for entry in entries:
        if style.has_trailing_commas or entry is not entries[-1]:
            entry[-1] += ","
        body.extend(style.indent + line for line in entry)
    return [opening, *body, closing]


def _entry_lines(key, value, style, comments):
    above = _comment_lines(comments)
    first, *rest = _lines_of(value, style, comments)
    return [*above, f"{json.dumps(key)}: {first}", *rest]


def _comment_lines(comments):
    comment = next(comments)
    if comment is None:
        return []
    return comment.split("\n")
