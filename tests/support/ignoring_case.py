"""A disk as macOS has it: it ignores case and the composition of accents, and Python's paths do not."""

import io
import os
import unicodedata

_READING_FUNCTIONS = ("stat", "lstat", "access", "scandir", "listdir", "readlink")
_listdir = os.listdir
_access = os.access


def ignores_case(folder):
    """Whether the disk itself ignores case at a folder."""
    return folder.with_name(folder.name.swapcase()).exists()


def ignore_case(monkeypatch, root):
    """Have this process find the files under a folder by any spelling. Other processes, such as git, do not."""
    for name in _READING_FUNCTIONS:
        monkeypatch.setattr(os, name, _ignoring_case(getattr(os, name), root))
    monkeypatch.setattr(io, "open", _ignoring_case(io.open, root))


def _ignoring_case(function, root):
    def call(path=".", *arguments, **options):
        if isinstance(path, str | os.PathLike) and options.get("dir_fd") is None:
            path = _stored_path(os.fspath(path), str(root))
        return function(path, *arguments, **options)

    return call


def _stored_path(path, root):
    absolute = os.path.join(os.getcwd(), path)
    if not absolute.startswith(f"{root}/") or _access(path, os.F_OK):
        return path
    stored = root
    for name in absolute.removeprefix(f"{root}/").split("/"):
        stored = os.path.join(stored, _stored_name(stored, name))
    return stored


def _stored_name(folder, name):
    try:
        names = _listdir(folder)
    except OSError:
        return name
    return next((stored for stored in names if _key(stored) == _key(name)), name)


def _key(name):
    return unicodedata.normalize("NFD", name).lower()
