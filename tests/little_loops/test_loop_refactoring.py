"""Renaming, moving files and creating what is missing in loops."""

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.little_loops import FLOW_LOOP, LOOP_USING_BUILT_INS, RELATED_LOOPS


def test_rename_a_state_across_inheritance(project):
    sample = project(RELATED_LOOPS)
    main = sample.files[".loops/main.yaml"].replace("check", "verify")
    # The comment keeps its word.
    main = main.replace("# verify", "# check")
    child = sample.files[".loops/child.yaml"].replace("check", "verify")
    assert sample.rename("verify", "back") == {".loops/main.yaml": main, ".loops/child.yaml": child}


def test_rename_follows_captured_and_spares_prose(project):
    text = project(RELATED_LOOPS).rename("send", "ship")[".loops/main.yaml"]
    assert "echo ship '${captured.send.url.output}" in text
    assert "on_yes: send" in text


def test_rename_reaches_a_fragments_route(project):
    assert "on_error: halt" in project(RELATED_LOOPS).rename("halt", "stop")[".loops/lib/gates.yaml"]


def test_rename_a_fragment(project):
    sample = project(RELATED_LOOPS)
    texts = sample.rename("expect", "gate")
    assert sorted(texts) == [".loops/child.yaml", ".loops/lib/gates.yaml", ".loops/main.yaml"]
    with sample.temporary_text(texts):
        assert sample.rules() == []


def test_rename_in_a_flow(project):
    sample = project(FLOW_LOOP)
    text = sample.files[".loops/ship.yaml"]
    # The action keeps its word.
    renamed = text.replace("build", "pack").replace("make pack", "make build")
    assert sample.rename("pack", "listed") == {".loops/ship.yaml": renamed}
    assert sample.rename("end", "done") == {".loops/ship.yaml": text.replace("done", "end")}


@pytest.mark.parametrize(
    ("text", "mark", "name", "reason"),
    [
        (RELATED_LOOPS, "check", "repair", "already"),
        (RELATED_LOOPS, "ship", "ship-it", "only letters"),
        (RELATED_LOOPS, "stop", "$current", "special meaning"),
        (RELATED_LOOPS, "stage", "target", "command line"),
        (RELATED_LOOPS.replace("stop⟩", "failed⟩"), "stop", "halt", "failure: true"),
        (LOOP_USING_BUILT_INS, "done", "end", "built in"),
        (LOOP_USING_BUILT_INS, "fragment", "run_it", "built in"),
    ],
)
def test_rename_is_refused(project, text, mark, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(text).rename(name, mark)


def test_a_rename_cannot_turn_success_into_failure(project):
    sample = project("-- .loops/a.yaml --\nname: a\ninitial: done\nstates:\n  ⟨:done⟩: {terminal: true}\n")
    with pytest.raises(Unavailable, match="counts as a failure"):
        sample.rename("error")


@pytest.mark.parametrize(
    ("old", "new", "file", "lines"),
    [
        ("main.yaml", "base.yaml", "child.yaml", ["from: base\n"]),
        ("child.yaml", "more/child.yaml", "child.yaml", ["from: ../main\n"]),
        ("deploy.yaml", "ops/push.yaml", "main.yaml", ["loop: ops/push\n"]),
        ("lib", "shared", "main.yaml", ["import: [shared/gates.yaml]"]),
        ("main.yaml", "ops/main.yaml", "main.yaml", ["import: [../lib/gates.yaml]", "loop: .loops/deploy.yaml\n"]),
    ],
)
def test_moving_a_file_updates_its_references(project, old, new, file, lines):
    text = project(RELATED_LOOPS).move(f".loops/{old}", f".loops/{new}")[f".loops/{file}"]
    for line in lines:
        assert line in text


def test_moving_leaves_built_in_names_alone(project):
    assert project(LOOP_USING_BUILT_INS).move(".loops/a.yaml", ".loops/more/a.yaml") == {}


@pytest.mark.parametrize("name", ["main.yaml", "child.yaml", "deploy.yaml", "lib"])
def test_related_loops_still_resolve_after_a_move(project, name):
    sample = project(RELATED_LOOPS)
    old_path = f".loops/{name}"
    new_path = f".loops/team/{name}"
    texts = sample.files | sample.move(old_path, new_path)
    moved = project({file.replace(old_path, new_path): text for file, text in texts.items()})
    assert moved.rules() == sample.rules()


def test_create_a_missing_state_or_parent(project):
    sample = project(f"{RELATED_LOOPS}on_max_steps: ⟨:wrap_up⟩\n")
    assert "  wrap_up:\n    terminal: true\non_max" in sample.fix("Create the state")[".loops/child.yaml"]
    created = project("-- .loops/a.yaml --\nfrom: ⟨:shared/root⟩\n").fix("Create the loop")
    assert created[".loops/shared/root.yaml"].startswith("name: root\n")
