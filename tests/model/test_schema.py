"""The keywords of newer JSON Schemas."""

import pytest

from agent_config_ls.model.merging import make_node
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.violations import find_violations

SCHEMA = Schema(
    {
        "$defs": {"step": {"type": "object", "properties": {"kind": {"const": "call"}}}},
        "oneOf": [{"type": "string"}, {"$ref": "#/$defs/step"}],
    }
)


@pytest.mark.parametrize(
    ("value", "kinds"),
    [("text", []), ({"kind": "call"}, []), ({"kind": "cal"}, ["invalid-value"]), (7, ["wrong-type"])],
)
def test_defs_one_of_and_const(value, kinds):
    assert [violation.kind for violation in find_violations(make_node(value), SCHEMA)] == kinds


def test_a_const_is_offered():
    assert SCHEMA.definition("step").properties["kind"].choices == ["call"]
