"""A result that is cached on a node lasts until the node's own lines are edited."""

import pytest

from agent_config_ls.model.node_cache import cached_on

SPEC = "main_agent: lead\nagents:\n  aide:\n    description: Helps.\n  lead:\n    description: Leads.\n    type: llm\n"


def read_key(node, key):
    """A new list at each call, so that `is` tells a cached result from a computed one."""
    return [node.get(key).plain()]


def lead_after_edit(sample, text):
    """The node of the agent `lead` once the spec is open with this text."""
    sample.workspace.edit(sample.root / "orx.yaml", text)
    return sample.analysis("orx.yaml").document.root.get("agents", "lead")


@pytest.fixture
def sample(project):
    """A project with `SPEC` on disk."""
    return project({"orx.yaml": SPEC})


def test_a_result_survives_an_edit_elsewhere_in_an_open_file(sample):
    before = cached_on(lead_after_edit(sample, SPEC), read_key, "description")
    lead = lead_after_edit(sample, SPEC.replace("Helps.", "Helps out."))
    assert cached_on(lead, read_key, "description") is before


def test_a_result_is_dropped_by_an_edit_inside_the_node(sample):
    assert cached_on(lead_after_edit(sample, SPEC), read_key, "description") == ["Leads."]
    lead = lead_after_edit(sample, SPEC.replace("Leads.", "Leads well."))
    assert cached_on(lead, read_key, "description") == ["Leads well."]


def test_each_argument_has_its_own_result(sample):
    lead = lead_after_edit(sample, SPEC)
    assert cached_on(lead, read_key, "description") == ["Leads."]
    assert cached_on(lead, read_key, "type") == ["llm"]


def test_a_scalar_caches_nothing(sample):
    scalar = lead_after_edit(sample, SPEC).get("type")
    assert cached_on(scalar, read_key, "a") is not cached_on(scalar, read_key, "a")
