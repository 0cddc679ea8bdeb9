"""The tools of a generated project: its own files, and each way to name a tool."""

import posixpath

# These need no package beyond `crewai[tools]`, and no key to be built.
SHIPPED_TOOLS = ("FileReadTool", "FileWriterTool", "DirectoryReadTool", "ScrapeWebsiteTool", "SerperDevTool")
_SHORT_NAMES = ("FileRead", "SerperDev", "file_read", "directory_read", "scrape_website", "serper_dev")
CUSTOM_TOOLS = ("custom:word_count", "custom:archive", "custom:reader")

_TOOL_CLASS = """

class {name}({base}):
    name: str = "{name}"
    description: str = "Looks a thing up."
    limit: int = 3

    def _run(self, text: str) -> str:
        return text
"""
_IMPORT = "from crewai.tools import BaseTool\n"


def tool_class(name, base="BaseTool"):
    """The source of a tool class, to follow the imports of a module."""
    return _TOOL_CLASS.format(name=name, base=base)


def tool_files(random, plan):
    """The modules with the project's own tools, by path."""
    archives = (
        "import crewai.tools\n" + tool_class("ArchiveTool", "crewai.tools.BaseTool"),
        "from crewai.tools.base_tool import BaseTool as Base\n" + tool_class("ArchiveTool", "Base"),
        _IMPORT + tool_class("ArchiveTool") + tool_class("PhotoArchiveTool", "ArchiveTool"),
    )
    readers = (
        "from crewai_tools import FileReadTool\n",
        "from crewai_tools import FileReadTool\n" + tool_class("NotesReader", "FileReadTool"),
        f"from {kit_module(plan)} import WireTool\n",
    )
    files = {
        "tools/word_count.py": _IMPORT + tool_class("WordCounter"),
        "tools/archive.py": random.choice(archives),
        "tools/reader.py": random.choice(readers),
        "kit.py": _IMPORT + tool_class("WireTool") + "\n\nwire = WireTool()\n\n\nclass Cable:\n    pass\n",
    }
    if random.random() < 0.5:
        files["tools/__init__.py"] = ""
    return {plan.beside_the_crew(path): source for path, source in files.items()}


def kit_module(plan):
    """The dotted path of the module that has `WireTool`. It starts from the project's folder, not from the crew's."""
    return posixpath.splitext(plan.beside_the_crew("kit.py"))[0].replace("/", ".")


def some_tools(random, plan):
    """A list of up to three tools, each in any spelling."""
    return [_any_tool(random, plan) for _ in range(random.choice((0, 1, 1, 2, 2, 3)))]


def _any_tool(random, plan):
    shipped = random.choice(SHIPPED_TOOLS)
    kit = kit_module(plan)
    spellings = (
        shipped,
        shipped,
        random.choice(_SHORT_NAMES),
        random.choice(CUSTOM_TOOLS),
        random.choice(CUSTOM_TOOLS),
        f"crewai_tools:{shipped}",
        f"{kit}:WireTool",
        {"tool_type": f"{kit}.WireTool", "limit": 5},
        {"tool_type": "crewai_tools.FileReadTool", "file_path": "notes.txt"},
        "",
    )
    return random.choice(spellings)
