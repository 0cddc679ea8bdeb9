"""Which values pydantic's lax mode turns into numbers and booleans."""

import pytest

from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic


@pytest.mark.parametrize(
    ("value", "json_type", "expected"),
    [
        (" +5 ", "integer", 5),
        ("1_000", "integer", 1000),
        ("5.00", "integer", 5),
        (5.0, "integer", 5),
        (True, "integer", 1),
        ("1e-1", "number", 0.1),
        (2, "number", 2.0),
        ("Yes", "boolean", True),
        ("off", "boolean", False),
        (0, "boolean", False),
    ],
)
def test_a_value_that_pydantic_accepts_is_converted(value, json_type, expected):
    coerced = coerce_like_pydantic(value, (json_type, "null"))
    assert coerced == expected
    assert type(coerced) is type(expected)


@pytest.mark.parametrize(
    ("value", "json_type"),
    [
        (5.5, "integer"),
        ("1e2", "integer"),
        (float("inf"), "integer"),
        (None, "integer"),
        ("0,2", "number"),
        ("٣", "number"),
        ("maybe", "boolean"),
        (2, "boolean"),
        ([1], "boolean"),
        (5, "string"),
    ],
)
def test_a_value_that_pydantic_refuses_is_unchanged(value, json_type):
    assert coerce_like_pydantic(value, (json_type,)) is value
