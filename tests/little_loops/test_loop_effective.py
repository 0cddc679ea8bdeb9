"""`show` and `graph` for loops."""

import pytest

from agent_config_ls.model.analysis import Edge, Unavailable
from support.little_loops import FLOW_LOOP, RELATED_LOOPS


def test_show_a_loop_and_a_state(project):
    sample = project(RELATED_LOOPS)
    loop = sample.effective(".loops/child.yaml")
    assert loop["name"] == "child"
    assert loop["initial"] == "check"
    assert "from" not in loop
    state = sample.effective(".loops/child.yaml", "check")
    assert state == loop["states"]["check"]
    assert state["on_no"] == "repair"
    assert state["fragment_bindings"] == {"phrase": "PASSED"}
    assert "with" not in state
    with pytest.raises(Unavailable, match="no state `chek`"):
        sample.effective(".loops/child.yaml", "chek")


@pytest.mark.parametrize(
    ("written", "typo", "reason"),
    [("⟨from:main⟩", "mian", "no loop `mian`"), ("⟨gate-in-child:gate⟩", "gaet", "no fragment `gaet`")],
)
def test_show_refuses_what_does_not_resolve(project, written, typo, reason):
    with pytest.raises(Unavailable, match=reason):
        project(RELATED_LOOPS.replace(written, typo)).effective(".loops/child.yaml")


def test_graph(project):
    graph = project(FLOW_LOOP).analysis(".loops/ship.yaml").graph()
    assert graph.edges == [Edge("build", "verify"), Edge("verify", "done", "yes"), Edge("verify", "build", "no")]
    assert graph.start == "build"
    assert graph.ends == {"done"}
    assert graph.nodes["build"] == "shell"
