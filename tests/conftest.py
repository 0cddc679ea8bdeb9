import itertools

import pytest

pytest.register_assert_rewrite("support")

from agent_config_ls.model.findings import HINT  # noqa: E402
from support.marked import parse  # noqa: E402
from support.project import Project, assert_fixes_work  # noqa: E402


@pytest.fixture(autouse=True, scope="session")
def _empty_home(tmp_path_factory):
    """LLLM also reads packages and skills from the home folder, and a manifest from the environment."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("LLLM_CONFIG", raising=False)
        yield


@pytest.fixture
def project(tmp_path):
    """Makes a `Project` from marked text, or from a mapping of files."""
    numbers = itertools.count()

    def make(text, crlf=False, bom=False):
        _, files, marks = parse(text, crlf) if isinstance(text, str) else ("", text, [])
        return Project(tmp_path.resolve() / f"project{next(numbers)}", files, marks, bom)

    return make


@pytest.fixture
def check(project):
    """Asserts that the findings are exactly the marks `⟨severity/rule:text⟩`, and that their fixes work.

    Hints count only for the rules that some mark names. It is all checked again with CRLF line ends.
    """

    def run(text):
        for made in (project(text, crlf=True), project(text)):
            wanted = [(mark.name, mark.file, mark.start, mark.end) for mark in made.marks if "/" in mark.name]
            found = [
                (f"{one.severity.name.lower()}/{one.rule}", made.name(one.span.path), one.span.start, one.span.end)
                for one in made.findings()
                if one.severity < HINT or any(name == f"hint/{one.rule}" for name, *_ in wanted)
            ]

            def readable(entries, made=made):
                return sorted((file, start, name, made.files[file][start:end]) for name, file, start, end in entries)

            assert readable(found) == readable(wanted), [one.message for one in made.findings()]
            assert {one.rule for one in made.findings()} <= set(made.workspace.rules)
            assert_fixes_work(made)
        return made

    return run
