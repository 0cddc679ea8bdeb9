"""The releases that are compared, what a valid crew may use in each, and the files that tell a project's release."""

from typing import NamedTuple

_PROJECT = '[project]\nname = "newsroom"\nversion = "0.1.0"\n'
_POETRY_PROJECT = '[tool.poetry]\nname = "newsroom"\n\n[tool.poetry.dependencies]\npython = "^3.10"\n'


class Release(NamedTuple):
    """A release of CrewAI, and the name of its kind."""

    kind: str
    version: str

    def is_before(self, major, minor):
        """Whether this release is older than that one."""
        numbers = tuple(int(part) for part in self.version.split("."))
        return numbers < (major, minor)

    @property
    def uses_format(self):
        """Whether an agent's texts and a task's description go through `str.format`."""
        return self.is_before(0, 114)


NEWEST = Release("crewai", "1.15.30")
RELEASES = (NEWEST, Release("crewai-1.6", "1.6.1"), Release("crewai-0.102", "0.102.0"))


def files_that_pin(random, release):
    """A lock file or a pin that names the release. For the newest there may be a range instead, or nothing."""
    version = release.version
    loose_project = _project_that_needs("crewai[tools]>=0.80.0,<2.0.0")
    loose_poetry_project = f'{_POETRY_PROJECT}crewai = ">=0.80.0"\n'
    lock = _locked("crewai-tools", "0.36.0") + _locked("crewai", version) + _locked("pyyaml", "6.0.2")
    choices = [
        {"pyproject.toml": _project_that_needs(f"crewai[tools]=={version}")},
        {"pyproject.toml": _project_that_needs(f"crewai == {version}")},
        {"pyproject.toml": f'{_POETRY_PROJECT}crewai = {{ extras = ["tools"], version = "{version}" }}\n'},
        {"pyproject.toml": loose_project, "uv.lock": f"version = 1\n{lock}"},
        {"pyproject.toml": loose_poetry_project, "poetry.lock": lock},
        {"requirements.txt": f"crewai-tools==0.36.0\ncrewai[tools]=={version}  # The framework.\npyyaml\n"},
    ]
    if release == NEWEST:
        choices += [{}, {"pyproject.toml": loose_project}, {"requirements.txt": "crewai\n"}]
    return random.choice(choices)


def _project_that_needs(requirement):
    return f'{_PROJECT}dependencies = [\n    "{requirement}",\n    "pyyaml>=6",\n]\n'


def _locked(name, version):
    return f'\n[[package]]\nname = "{name}"\nversion = "{version}"\n'
