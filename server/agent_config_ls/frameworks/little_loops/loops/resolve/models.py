"""The models that a loop file chooses."""

from __future__ import annotations

from agent_config_ls.model.files import Files
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.syntax.tree import ABSENT, Node, string_scalars

from ...config.resolve.layers import layers_in_use
from ...config.resolve.models import host_model_use
from ..catalog.constants import BLOCK_SECTIONS
from ..locate.project import Project


def model_uses(files: Files, project: Project, root: Node) -> list[ModelUse]:
    """`llm.model`, and the `model` of each state and fragment that a file writes."""
    values = [root.get("llm", "model")]
    for section in BLOCK_SECTIONS:
        values += [block.value.get("model") for block in root.get(section).pairs()]
    names = string_scalars(values)
    if not names:
        return []
    use = host_model_use(layers_in_use(files, project.root), ABSENT)
    return [use._replace(name=name) for name in names]
