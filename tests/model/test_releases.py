"""Finding the release of a framework that a project has installed."""

import pytest

from agent_config_ls.model.releases import installed_package, installed_version

POSIX_PACKAGES = "lib/python3.12/site-packages"


@pytest.mark.parametrize(
    ("site_packages", "other_files"),
    [
        (f".venv/{POSIX_PACKAGES}", {}),
        ("venv/Lib/site-packages", {}),
        (f"custom/{POSIX_PACKAGES}", {"custom/pyvenv.cfg": ""}),
        (f"conda/{POSIX_PACKAGES}", {"conda/conda-meta/history": ""}),
    ],
)
def test_a_package_is_found_in_each_kind_of_environment(project, site_packages, other_files):
    sample = project({f"{site_packages}/kit/__init__.py": ""} | other_files)
    assert installed_package(sample.workspace.files, sample.root, "kit") == sample.root / site_packages / "kit"


@pytest.mark.parametrize(
    "file",
    [
        f".venv/{POSIX_PACKAGES}/other/__init__.py",
        f"not_an_environment/{POSIX_PACKAGES}/kit/__init__.py",
        f"nested/.venv/{POSIX_PACKAGES}/kit/__init__.py",
    ],
)
def test_a_package_is_not_found_anywhere_else(project, file):
    sample = project({file: ""})
    assert installed_package(sample.workspace.files, sample.root, "kit") is None


def test_a_package_that_is_installed_later_is_found(project):
    sample = project({f".venv/{POSIX_PACKAGES}/other/__init__.py": ""})
    assert installed_package(sample.workspace.files, sample.root, "kit") is None
    package = f".venv/{POSIX_PACKAGES}/kit"
    sample.write({f"{package}/__init__.py": ""})
    assert installed_package(sample.workspace.files, sample.root, "kit") == sample.root / package


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"kit/__init__.py": '__version__ = "1.2.3"\n'}, "1.2.3"),
        ({"kit/__init__.py": '__version__ = version("kit")\n'}, None),
        ({"kit/__init__.py": "def broken(:\n"}, None),
        ({"kit/__init__.py": ""}, None),
        ({"kit/other.py": ""}, None),
    ],
)
def test_the_version_is_known_only_if_it_is_written_out(project, files, version):
    sample = project(files)
    assert installed_version(sample.workspace.files, sample.root / "kit") == version
