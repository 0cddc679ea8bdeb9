"""Project templates, whose files become configs only once a tool has filled them in."""

from __future__ import annotations

import re

from agent_config_ls.syntax.source import Source

# cookiecutter and copier give a template's folders names such as `{{cookiecutter.slug}}`.
_JINJA = re.compile(r"\{\{.*\}\}|\{%.*%\}")
_COOKIECUTTER_VARIABLE = re.compile(r"\{\{-? *cookiecutter\.")


def is_template(source: Source) -> bool:
    """Whether a file is part of a project template, going by its path or by the variables in it."""
    return any(_JINJA.search(part) for part in source.path.parts) or bool(_COOKIECUTTER_VARIABLE.search(source.text))
