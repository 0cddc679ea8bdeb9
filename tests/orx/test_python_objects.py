"""Import paths that reach the project's Python, and name the wrong kind of thing or a misspelt package."""

import pytest

MODULE = """\
-- shop/orders.py --
import os
from dataclasses import dataclass
from typing import TypedDict
from pydantic import BaseModel
from elsewhere import Base, make, tool
LIMIT = 3
SAME = LIMIT
NOTHING = None
SCHEMA = {"type": "object"}
if os.name:
    MAYBE = 3
made = make()
async def find(number): ...
@tool
def refund(number): ...
@make
def wrapped(): ...
class Desk: ...
class Clerk:
    async def __call__(self): ...
@dataclass
class Record: ...
class Row(TypedDict): ...
class Verdict(BaseModel): ...
class Derived(Base): ...
desk = Desk()
clerk = Clerk()
verdict = Verdict()
"""
INSTALLED_SHOPS = "-- .venv/pyvenv.cfg --\n-- .venv/lib/python3.12/site-packages/shops/__init__.py --"


def spec(agent, rest=""):
    """The module, and a spec whose main agent is this flow mapping's content."""
    return f"{MODULE}-- orx.yaml --\nmain_agent: lead\nagents:\n  lead: {{{agent}}}\n{rest}"


@pytest.mark.parametrize("name", ["LIMIT", "SAME", "NOTHING", "SCHEMA", "os", "desk", "verdict"])
def test_a_function_that_cannot_be_called(check, name):
    check(spec(f"tools: [{{function: ⟨error/not-callable:shop.orders.{name}⟩}}]"))


@pytest.mark.parametrize("name", ["MAYBE", "made", "find", "refund", "wrapped", "clerk", "make"])
def test_a_function_that_may_be_callable(check, name):
    check(spec(f"tools: [{{function: shop.orders.{name}}}]"))


@pytest.mark.parametrize("name", ["find", "refund", "SCHEMA", "Desk", "Record", "Row", "verdict"])
def test_an_output_schema_that_is_no_model(check, name):
    check(spec(f"output_schema: ⟨error/not-a-pydantic-model:shop.orders.{name}⟩"))


@pytest.mark.parametrize("name", ["Verdict", "Derived", "made", "wrapped", "NOTHING"])
def test_an_output_schema_that_may_be_a_model(check, name):
    check(spec(f"output_schema: shop.orders.{name}"))


@pytest.mark.parametrize(
    ("agent", "rest"),
    [
        ("type: loop, agents: [a], should_continue: ⟨error/not-callable:shop.orders.LIMIT⟩", "  a: {}"),
        ("type: loop, agents: [a], should_continue: shop.orders.NOTHING", "  a: {}"),
        ("model: {provider: ⟨error/not-callable:shop.orders.desk⟩, name: x}", ""),
        ("", "runner: {session_service: ⟨error/not-callable:shop.orders.desk⟩}"),
        ("", "runner: {config: {callbacks: [shop.orders.desk]}}"),
        ("", "tools: {idle: {function: ⟨warning/not-callable:shop.orders.LIMIT⟩}}"),
    ],
)
def test_other_things_that_are_called(check, agent, rest):
    check(spec(agent, rest + "\n"))


@pytest.mark.parametrize(
    ("agent", "rest"),
    [
        ("tools: [{function: ⟨error/unknown-python-name:shpo⟩.orders.find}]", ""),
        ("output_schema: ⟨error/unknown-python-name:Shop⟩.orders.Verdict", ""),
        ("", "runner: {session_service: ⟨error/unknown-python-name:shops⟩.orders.Desk}"),
        ("tools: [{function: shops.billing.find}, {function: shops.orders.cancel}]", ""),
        ("tools: [{function: shops.orders.find}]", INSTALLED_SHOPS),
        ("tools: [{function: requests.get}]", "-- request.py --\nfrom requests import get"),
    ],
)
def test_a_package_is_misspelt_only_if_the_rest_of_the_path_is_in_a_near_one(check, agent, rest):
    check(spec(agent, rest + "\n"))


def test_an_edit_to_the_python_reaches_an_agent_that_was_clean(project):
    sample = project(spec("output_schema: shop.orders.Verdict"))
    assert sample.rules() == []
    sample.write({"shop/orders.py": "def Verdict(): ...\n"})
    assert sample.rules() == ["not-a-pydantic-model"]
