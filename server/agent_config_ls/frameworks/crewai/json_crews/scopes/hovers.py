"""What a hover says of an agent, a task, an input and a tool."""

from __future__ import annotations

from agent_config_ls.model.description import Description, Links, Note
from agent_config_ls.model.masking import masked
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.tree import Entry

from ...shared.effective import release_sentence
from ...shared.hovers import describe_values
from ..catalog.tools import PACKAGE, shipped_tools
from ..resolve.blocks import Block
from ..resolve.effective import effective_block


def describe_block(block: Block) -> Description:
    """The values of an agent or a task."""
    blocks = describe_values(block.class_name, block.release, block.schema, effective_block(block))
    return [*blocks, Note(release_sentence(block.release))]


def describe_input(default: Entry | None) -> Description:
    """An input's default, or where its value comes from if it has none."""
    if default is None:
        return [Note("It has no default under `inputs`, so `crewai run` asks for it.")]
    value = format_value(masked(default.value, default.name))
    return [Links("Default", [(value, default.key.span)])]


def describe_shipped_tool(class_name: str) -> Description:
    """Which class a name stands for, and what it needs."""
    blocks: Description = [Note(f"The class {code(class_name)} of {code(PACKAGE)}.")]
    arguments = shipped_tools().tools[class_name]
    if arguments:
        blocks.append(Note(f"It needs {code_list(arguments)}."))
    return blocks
