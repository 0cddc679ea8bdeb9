"""What differs between operating systems, and marks for the tests of what some of them lack."""

import ctypes
import os
import sys
import tempfile
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.cdll.ntdll, "wine_get_version")


def set_home(monkeypatch, folder):
    """Make a folder the user's home, for Python and for git."""
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))


def make_junction(link, target):
    """Make Windows' own kind of link to a folder, which needs no special right."""
    import _winapi

    _winapi.CreateJunction(str(target), str(link))


def _can_link(make_link):
    """Whether a function makes a link through which a folder is reached. Wine reports success and makes none."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "target/inside").mkdir(parents=True)
        try:
            make_link(folder / "link", folder / "target")
        except OSError:
            return False
        return (folder / "link/inside").is_dir()


def not_on_windows(lacked):
    """A mark that skips a test on Windows, which has no such thing as `lacked`."""
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {lacked}.")


def not_under_wine(reason):
    """A mark that skips a test under Wine, which differs from Windows."""
    return pytest.mark.skipif(IS_WINE, reason=reason)


only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="Only Windows has what this tests.")
needs_symlinks = pytest.mark.skipif(not _can_link(Path.symlink_to), reason="No symbolic link can be made here.")
needs_junctions = pytest.mark.skipif(
    not (IS_WINDOWS and _can_link(make_junction)), reason="No junction can be made here."
)
needs_sh = not_on_windows("`sh`")
needs_any_file_name = not_on_windows('file names with `<>:"|?*` or a control character')
needs_superuser = pytest.mark.skipif(
    IS_WINDOWS or os.geteuid() != 0, reason="Only a POSIX superuser can give a file away."
)
needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full.")
