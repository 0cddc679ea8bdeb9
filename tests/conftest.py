"""The fixtures that every folder of tests uses."""

import itertools

import pytest

# This must come before the imports below, or a failed assertion in `support` shows no values.
pytest.register_assert_rewrite("support")

from support.marked import parse  # noqa: E402
from support.platforms import set_home  # noqa: E402
from support.project import Project, assert_findings_match_marks, assert_fixes_work  # noqa: E402


@pytest.fixture(autouse=True, scope="session")
def _empty_home(tmp_path_factory):
    """Hides the user's home folder and `LLLM_CONFIG`, from which LLLM also reads packages, skills and a manifest.

    It hides git's settings too.
    """
    with pytest.MonkeyPatch.context() as patch:
        set_home(patch, tmp_path_factory.mktemp("home"))
        patch.delenv("LLLM_CONFIG", raising=False)
        patch.delenv("XDG_CONFIG_HOME", raising=False)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture
def project(tmp_path):
    """A function that writes a `Project` to a new folder, from marked text or from a mapping of file names to texts."""
    numbers = itertools.count()

    def make_project(text, crlf=False, bom=False):
        root = tmp_path.resolve() / f"project{next(numbers)}"
        if isinstance(text, str):
            marked = parse(text, crlf)
            return Project(root, marked.files, marked.marks, bom)
        return Project(root, files=text, bom=bom)

    return make_project


@pytest.fixture
def check(project):
    """A function that asserts that the findings are exactly the marks `⟨severity/rule:text⟩`, and that fixes work.

    It checks the text with CRLF line ends and with LF, and returns the `Project` that has LF.
    """

    def check_text(text):
        with_crlf = project(text, crlf=True)
        with_lf = project(text)
        for sample in (with_crlf, with_lf):
            assert_findings_match_marks(sample)
            assert {finding.rule for finding in sample.findings()} <= set(sample.workspace.rules)
            assert_fixes_work(sample)
        return with_lf

    return check_text
