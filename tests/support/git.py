"""Real git repositories for tests."""

import os
import subprocess

from .marked import write_files

_AUTHOR = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
# Submodules and partial clones are made from folders.
_LOCAL_CLONES = ("-c", "protocol.file.allow=always")


def git(folder, *arguments):
    """What a git command prints. It must succeed."""
    command = ["git", *_AUTHOR, *_LOCAL_CLONES, *map(str, arguments)]
    process = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert process.returncode == 0, process.stderr
    return os.fsdecode(process.stdout)


def commit(folder, files=None):
    """Write these files, and commit everything in a folder, which becomes a repository if it is none. Returns it."""
    folder.mkdir(parents=True, exist_ok=True)
    write_files(folder, files or {})
    if not (folder / ".git").exists():
        git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message=Change")
    return folder
