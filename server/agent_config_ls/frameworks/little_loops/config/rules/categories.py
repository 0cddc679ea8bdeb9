"""Built-in issue categories that lose their settings by being written only in part."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping

from ..catalog.constants import CATEGORIES_PATH
from ..resolve.effective import built_in_categories, category_defaults
from ..resolve.settings import ProjectSettings


def partial_category_findings(settings: ProjectSettings) -> Iterator[Finding]:
    """A warning for each built-in category whose settings change because the config leaves them out."""
    categories = settings.merged.get(*CATEGORIES_PATH)
    for name, built_in in built_in_categories(settings.schema).items():
        entry = categories.entry(name)
        if entry is None or not isinstance(entry.value, Mapping):
            continue
        defaults = category_defaults(name)
        lost = {}
        for key, value in built_in.items():
            if entry.value.entry(key) is None and defaults[key] != value:
                lost[key] = value
        if not lost:
            continue
        changes = " and ".join(f"its {code(key)} becomes {code(defaults[key])}" for key in lost)
        lost_lines = [f"{key}: {value}" for key, value in lost.items()]
        message = (
            f"This category is not merged with the built-in {code(name)}, so {changes}. Add {code_list(lost_lines)}."
        )
        yield Finding("partial-category", WARNING, entry.key.span, message, _restoring_fixes(settings, name, lost))


def _restoring_fixes(settings: ProjectSettings, name: str, lost: dict[str, str]) -> tuple[Fix, ...]:
    """A fix that adds the lost settings in the topmost file with the category, unless it has one of those keys."""
    for layer in (settings.local.overrides, settings.base):
        category = layer.get(*CATEGORIES_PATH, name)
        if not isinstance(category, Mapping):
            continue
        if any(category.entry(key) for key in lost):
            return ()
        return (Fix(f"Add the built-in {code_list(lost)}", (add_entries(category, lost),)),)
    return ()
