"""The Python that may hold a name without our knowing, which a rename would leave behind."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.python_values import python_document
from agent_config_ls.model.rename_refusals import does_not_parse
from agent_config_ls.syntax.tree import Scalar, string_scalars

from ..python.name_uses import SIGNS_OF_NAME_USES, NameUses, name_uses
from ..resolve.resources import ResourceIndex


def unfollowed_strings(resources: ResourceIndex, word: str) -> Iterator[Scalar]:
    """The strings of the project's Python that hold a word, and that reach no call of LLLM as far as we can see."""
    followed = {use.string.span.identity for in_file in _all_name_uses(resources) for use in in_file.uses}
    for module in resources.python_mentioning(word):
        for string in string_scalars(python_document(resources.files, module.source.path).nodes):
            if word in string.value and string.span.identity not in followed:
                yield string


def looks_up_computed_names(resources: ResourceIndex, kinds: tuple[str, ...]) -> bool:
    """Whether the project's Python looks up a name of one of these kinds that cannot be told."""
    return any(in_file.open_kinds.intersection(kinds) for in_file in _all_name_uses(resources))


def unparsable_module_refusal(resources: ResourceIndex, name: str, *spellings: str) -> str | None:
    """The refusal for a Python file that holds a spelling of a name and does not parse, or None if there is none."""
    for module in resources.python_mentioning(*spellings):
        if module.tree is None:
            return does_not_parse(module.source.path, name)
    return None


def _all_name_uses(resources: ResourceIndex) -> list[NameUses]:
    modules = resources.python_mentioning(*SIGNS_OF_NAME_USES)
    return [name_uses(resources.files, module.source.path) for module in modules]
