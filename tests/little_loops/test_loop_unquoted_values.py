"""Values that a shell action takes in without quoting. In the tables, `«...»` marks a variable that is reported."""

import textwrap

import pytest

from support.little_loops import child_file, loop_file

OPT_OUT = "unsafe_context_interpolation_ok: true"


def shell_loop(script, top_level="", keys=""):
    """A loop whose first state runs a script, and captures `log`."""
    marked = script.replace("«", "⟨warning/unquoted-interpolation:").replace("»", "⟩")
    return loop_file(f"action: |\n{textwrap.indent(marked, '  ')}\ncapture: log\nnext: done\n{keys}", top_level)


@pytest.mark.parametrize(
    "script",
    [
        "echo é «${captured.log.output}» «${prev.output}» «${context.a:default=b}»",
        'echo "«${context.a}»" "«${context.a}»"',
        "echo ${context.a:shell} ${context.a:shell?} ${context.a:shell:default=b} '${context.a}'",
        "echo ${context.run_dir} ${context._mark} ${prev.exit_code} ${env.HOME} ${state.name} $${context.a}",
        "# ${context.a}\ncat <<'EOF'\n${context.a}\nEOF\necho «${context.a}»",
        "cat <<EOF\n«${context.a}»\nEOF",
        "python3 - <<'EOF'\nprint('«${context.a}»', '${context.a}', '«${env.CI}»', '${loop.name}')\nEOF",
        "python3 -c 'print(«${context.a:shell}»)'",
        'LL_ARG_A=${context.a:shell} python3 -c "\nprint(«${context.b}»)\n" «${context.c}»',
        "# ll-lint: mr11-ok(context.a) BUG-1\n# More.\ntest ${context.a} = «${context.b}»\necho «${context.a}»",
        "python3 <<'EOF'\nprint(${context.a})\nEOF\n# ll-lint: mr11-ok(context.a) a number, BUG-1",
        "⟨warning/unused-lint-comment:# ll-lint: mr11-ok(context.a) a number, BUG-1⟩\ncd src\necho «${context.a}»",
    ],
)
def test_where_a_value_is_reported(check, script):
    check(shell_loop(script))


@pytest.mark.parametrize(
    ("script", "top_level", "keys"),
    [
        ("echo ${context.a}", OPT_OUT, ""),
        ("Explain ${context.a}", "", "action_type: prompt"),
        ("/explain ${context.a}", "", ""),
    ],
)
def test_only_a_shell_action_of_a_loop_that_minds_is_checked(check, script, top_level, keys):
    check(shell_loop(script, top_level, keys))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("git tag VALUE", "git tag QUOTED"),
        ("NAME=VALUE", "NAME=QUOTED"),
        ('git tag "VALUE"', "git tag QUOTED"),
        ('cat "VALUE/a b"', 'cat QUOTED"/a b"'),
        ('echo "Tag: VALUE"', 'echo "Tag: "QUOTED'),
        ('echo "a \\" VALUE b"', 'echo "a \\" "QUOTED" b"'),
        ('echo "a\nVALUE b"', 'echo "a\n"QUOTED" b"'),
        ('echo "$(cat VALUE) b"', 'echo "$(cat QUOTED) b"'),
        ('cat <<END # a "\nsay "\nEND\nrm VALUE', 'cat <<END # a "\nsay "\nEND\nrm QUOTED'),
        ("VALUE --quiet", None),
        ("cd src && VALUE", None),
        ("for name in VALUE; do rm $name; done", None),
        ("echo $((VALUE + 1))", None),
        ("echo `cat VALUE`", None),
        ("cat <<END\nsay VALUE\nEND", None),
        ("echo 'a\nb VALUE\n'", None),
        ('echo "$${A:-VALUE}"', None),
    ],
)
def test_the_fix_is_offered_only_where_the_value_is_one_argument(project, before, after):
    sample = project(shell_loop(before.replace("VALUE", "⟨:${context.a}⟩")))
    assert sample.rules() == ["unquoted-interpolation"]
    if after is None:
        assert not any("Quote" in title for title in sample.actions())
    else:
        assert sample.fix("Quote") == project(shell_loop(after.replace("QUOTED", "${context.a:shell}"))).files


def test_the_fix_in_a_yaml_string_with_escapes(project):
    sample = project(loop_file('action: "echo \\"a ⟨:${context.a?}⟩\\""\nnext: done'))
    assert 'action: "echo \\"a \\"${context.a?:shell}"\n' in sample.fix("Quote")[".loops/main.yaml"]


def test_the_fix_for_the_capture_of_a_sub_loop_is_one_that_validation_takes(project):
    reader = '  tell: {action: "echo ⟨:${captured.events.output}⟩", next: done}\n'
    sample = project(loop_file("loop: docs-sync\ncapture: events\non_yes: tell", other_states=reader))
    with sample.temporary_text(sample.fix("`?:shell`")):
        assert sample.rules() == []


def test_a_library_has_the_warning_only_while_a_loop_that_minds_uses_it(check):
    library = '-- .loops/lib/gates.yaml --\nfragments:\n  gate: {action: "echo VALUE", next: done}\n'
    clean = library.replace("VALUE", "${context.a}")
    marked = library.replace("VALUE", "⟨warning/unquoted-interpolation:${context.a}⟩")
    imports = "import: [lib/gates.yaml]"
    check(marked + loop_file("fragment: gate", imports))
    check(clean + loop_file("next: done", imports))
    check(clean + loop_file("fragment: gate", f"{imports}\n{OPT_OUT}"))
    check(clean + loop_file("fragment: gate\naction_type: prompt", imports))


def test_a_child_does_not_repeat_its_parents_warning(check):
    check(shell_loop("echo «${context.a}»") + child_file("max_steps: 5"))
