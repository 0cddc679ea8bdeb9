"""What the server leaves undone as it starts. Each test needs a Python that has imported nothing yet."""

import json
import subprocess
import sys
from pathlib import Path

DEFERRED = "from agent_config_ls.lsp.quick_imports import import_protocol; import_protocol()"
# Starts a server, and waits for the diagnostics of a spec.
FIRST_SQUIGGLE = """
import asyncio, pathlib, sys
from support.in_process import InProcessClient, wait_until

async def start():
    client = InProcessClient(pathlib.Path.cwd())
    client.open("orx.yaml", "main_agent: nobody\\nagents: {lead: {}}\\n")
    await wait_until(lambda: client.params_of("textDocument/publishDiagnostics"))

asyncio.run(start())
"""
CLASSES = """
import attrs
from lsprotocol import types
classes = {name: cls for name, cls in types.ALL_TYPES_MAP.items() if "__attrs_attrs__" in getattr(cls, "__dict__", ())}
"""


def value_after(code, expression, folder):
    """The value of an expression, as JSON gives it back, after some code has run in a new Python."""
    setup = f"import json, sys; sys.path.append({str(Path(__file__).parents[1])!r})"
    program = "\n".join([setup, *code, f"print(json.dumps({expression}))"])
    return json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=folder, stdin=subprocess.DEVNULL))


def test_the_first_squiggle_loads_no_other_framework(tmp_path):
    modules = value_after([DEFERRED, FIRST_SQUIGGLE], "list(sys.modules)", tmp_path)
    parts = [name.split(".")[2:] for name in modules if name.startswith("agent_config_ls.frameworks.")]
    assert {framework for framework, *inside in parts if inside} == {"orx"}


def test_the_first_squiggle_completes_few_of_the_protocols_classes(tmp_path):
    expression = "[isinstance(vars(cls)['__attrs_attrs__'], tuple) for cls in classes.values()]"
    are_complete = value_after([DEFERRED, FIRST_SQUIGGLE, CLASSES], expression, tmp_path)
    assert 0 < sum(are_complete) < len(are_complete) / 3


def test_a_deferred_class_ends_up_as_lsprotocol_makes_it(tmp_path):
    converter = "from pygls.protocol import default_converter; default_converter()"
    field = "[field.name, str(field.type), repr(field.default), repr(field.validator).partition(' at 0x')[0]]"
    expression = f"{{name: [{field} for field in attrs.fields(cls)] for name, cls in classes.items()}}"
    expected = value_after([converter, CLASSES], expression, tmp_path)
    assert len(expected) > 500
    assert value_after([DEFERRED, converter, CLASSES], expression, tmp_path) == expected
