"""Mistakes in tools. Each is (random, plan) -> None."""

from text_mistakes import misspelt

from .plan import put
from .tools import SHIPPED_TOOLS, kit_module, tool_class

_FILES_WITH_NO_TOOL_CLASS = (
    "",
    'from crewai.tools import tool\n\n\n@tool("Count")\ndef count(text: str) -> int:\n    """Counts words."""\n',
    "from crewai.tools import BaseTool\n",
    "import crewai_tools\n",
    "class Counter:\n    pass\n",
)


def name_an_unknown_shipped_tool(random, plan):
    """Writes a bare name that is misspelt, a module's, that of a file in `tools/`, or like no other."""
    near_miss = misspelt(random, random.choice(SHIPPED_TOOLS))
    names = (near_miss, near_miss, near_miss, "file_read_tool", "word_count", "CodeInterpreterTool", "TideTableTool")
    _give(random, plan, random.choice(names))


def name_an_unknown_custom_tool(random, plan):
    """Writes `custom:` before something that is not the stem of a file in `tools/`."""
    names = (misspelt(random, "word_count"), "WordCounter", "word_count.py", "tools/word_count", "word-count", "")
    _give(random, plan, f"custom:{random.choice(names)}")


def write_a_tool_file_with_no_class(random, plan):
    """Names a file in `tools/` from which no tool class comes."""
    plan.other_files[plan.beside_the_crew("tools/count.py")] = random.choice(_FILES_WITH_NO_TOOL_CLASS)
    _give(random, plan, "custom:count")


def let_an_imported_tool_win(random, plan):
    """Names a file whose own class sorts after one that it imports. The crew still runs."""
    source = "from crewai_tools import DirectoryReadTool\n" + tool_class("Lister", "DirectoryReadTool")
    plan.other_files[plan.beside_the_crew("tools/lister.py")] = source
    _give(random, plan, "custom:lister")


def import_a_wrong_tool(random, plan):
    """Writes a `module:Class` whose module or class is missing, or that names no tool class."""
    kit = kit_module(plan)
    shipped = random.choice(SHIPPED_TOOLS)
    tools = (
        f"{kit}:{misspelt(random, 'WireTool')}",
        f"{kit}:wire",
        f"{kit}:Cable",
        f"{kit}:",
        f"{kit}.WireTool",
        ":WireTool",
        f"crewai_tools:{misspelt(random, shipped)}",
        "wire_service.tools:WireTool",
    )
    _give(random, plan, random.choice(tools))


def write_a_wrong_tool_object(random, plan):
    """Writes a tool as a Python reference, as an object with no good `tool_type`, or as a value of another type."""
    kit = kit_module(plan)
    tools = (
        {"python": "kit.wire"},
        {"python": "kit.WireTool"},
        {"name": "FileReadTool"},
        {"tool_type": "WireTool"},
        {"tool_type": f"{kit}.{misspelt(random, 'WireTool')}"},
        {"tool_type": "wire_service.tools.WireTool"},
        ["FileReadTool"],
        None,
        "platform:",
    )
    _give(random, plan, random.choice(tools))


def _give(random, plan, tool):
    """Makes this the only tool of an agent or a task."""
    keys = plan.any_keys(random, random.choice(("agent", "agent", "task")))
    put(keys, "tools", [tool])


TOOL_MISTAKES = (
    name_an_unknown_shipped_tool,
    name_an_unknown_custom_tool,
    write_a_tool_file_with_no_class,
    let_an_imported_tool_win,
    import_a_wrong_tool,
    write_a_wrong_tool_object,
)
