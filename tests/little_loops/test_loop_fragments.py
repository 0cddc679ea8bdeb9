"""Findings for fragments and the libraries that hold them."""

from support.little_loops import child_file, loop_file

LIBRARY = "-- .loops/lib/gates.yaml --\nfragments:\n  gate: {action: make, on_yes: done}\n"
LOOP_USING_LIBRARY = loop_file("fragment: gate", "import: [lib/gates.yaml]")


def test_a_childs_import_hides_its_parents(check):
    sample = check(LIBRARY + LOOP_USING_LIBRARY + child_file("⟨error/unknown-fragment:import⟩: [lib/common.yaml]"))
    assert "replaces its parent's list" in sample.message()


def test_a_built_in_fragment_that_is_not_imported(check):
    sample = check(loop_file("fragment: ⟨error/unknown-fragment:shell_exit⟩\naction: make\non_yes: done"))
    assert "`lib/common.yaml`" in sample.message()


def test_a_missing_library_is_one_finding(check):
    check(LIBRARY + loop_file("fragment: gate", "import: [⟨error/unknown-library:lib/gate.yaml⟩]"))


def test_a_fragments_route_is_checked_in_the_loop_that_uses_it(check):
    importer = loop_file("fragment: ⟨error/unknown-state:gate⟩", "import: [lib/gates.yaml]")
    check(LIBRARY.replace("on_yes: done", "on_yes: done, on_no: failed") + importer)


def test_a_librarys_mistake_is_an_error_once_a_loop_uses_it(check):
    check(LIBRARY.replace("make", '"⟨warning/bad-interpolation:${CC}⟩"'))
    check(LIBRARY.replace("make", '"⟨error/bad-interpolation:${CC}⟩"') + LOOP_USING_LIBRARY)


def test_an_edit_to_a_fragment_reaches_a_state_that_was_clean(project):
    sample = project(loop_file("fragment: gate\nnext: done", "fragments:\n  gate:\n    action: make\n    timeout: 5"))
    path = sample.root / ".loops/main.yaml"
    text = sample.files[".loops/main.yaml"]
    for edited, rules in (
        (text, []),
        (text.replace("timeout: 5", "max_retries: 5"), ["missing-key"]),
        (text.replace("timeout: 5", "timeout: 50"), []),
    ):
        sample.workspace.edit(path, edited)
        assert sample.rules(".loops/main.yaml") == rules


def test_a_fragment_whose_key_is_null_is_not_merged_into_other_states(check):
    sample = check(loop_file(top_level="fragments: {null: {action: make, max_retries: 2}}"))
    assert sample.effective(".loops/main.yaml", "run") == {"next": "done"}


def test_a_null_key_in_a_fragment_is_an_error_once_a_state_uses_it(check):
    check(loop_file(top_level="fragments: {gate: {⟨warning/wrong-type:null⟩: 1}}"))
    check(loop_file("fragment: gate\nnext: done", "fragments: {gate: {⟨error/wrong-type:null⟩: 1}}"))


def test_a_missing_library_is_created(project):
    sample = project(loop_file(top_level="import: [⟨:lib/gates.yaml⟩]"))
    sample.write(sample.fix("Create the fragment library"))
    assert sample.rules() == []


def test_the_from_of_a_library_is_not_read_by_an_import(check):
    library = "-- .loops/lib/gates.yaml --\nfragments:\n  gate: {action: make}\nfrom: ⟨warning/unknown-loop:nothing⟩\n"
    sample = check(loop_file("fragment: gate\nnext: done", "import: [lib/gates.yaml]") + library)
    assert "never reads" in sample.message()
