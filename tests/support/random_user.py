"""A user who edits, saves, closes, deletes and moves the files of an example at random."""

import asyncio
import os
import re
import shutil
import time
from pathlib import Path

from lsprotocol import types

from agent_config_ls.model.walk import CONFIG_SUFFIXES

from .platforms import IS_WINE

EXAMPLES = Path(__file__).parents[2] / "examples"

_RETRIES = 20
# Left alone for longer, a project falls apart until there is nothing to check.
_ACTIONS_PER_BRANCH = 7
_SETTINGS = [
    "",
    'exclude = ["*.yaml", "agents/"]\n',
    '[severity]\nunknown-key = "error"\nsyntax-error = "off"\nunknown-agent = "info"\nunused-agent = "warning"\n',
]
_GITIGNORES = ["", "*.py\n", "configs/\nconfig/\nagents/\n.loops/\norx.yaml\n"]
_REQUESTS = [
    ("hover", {}),
    ("completion", {}),
    ("references", {"context": types.ReferenceContext(include_declaration=True)}),
    ("rename", {"new_name": "renamed"}),
]


class RandomUser:
    """Does random things to a copy of an example. Each action reports to the server as a file watcher would.

    `answers` holds the future of each request.
    """

    def __init__(self, editor, root, name, rng):
        self.editor = editor
        self.root = root
        self.rng = rng
        self.answers = []
        self._actions = 0
        self.branches = [EXAMPLES / name, EXAMPLES / f"{name}-mistakes"]

    def act(self):
        """Do one thing, and return its name."""
        weights = {self.edit: 8, self.save: 2, self.close: 3, self.type_new_file: 1, self.ask: 2}
        weights |= {self.write: 3, self.delete: 2, self.restore: 1, self.move: 2, self.move_folder: 1}
        weights |= {self.change_settings: 1, self.ignore: 1}
        (action,) = self.rng.choices(list(weights), list(weights.values()))
        self._actions += 1
        if self._actions % _ACTIONS_PER_BRANCH == 0 or not self._files():
            action = self.switch_branch
        action()
        return action.__name__

    def edit(self):
        """Change a file in the editor, opening it if need be."""
        path = self.rng.choice(self._files())
        uri = path.as_uri()
        if uri not in self.editor.texts:
            self.editor.open(path)
        self.editor.change(uri, self._changed(self.editor.texts[uri]))

    def type_new_file(self):
        """Type the text of a file into a buffer whose file does not exist."""
        original = self.rng.choice(self._files())
        path = original.with_stem("unsaved")
        if path.as_uri() not in self.editor.texts:
            self.editor.open(path, original.read_bytes().decode())

    def ask(self):
        """Send a request about an open file, and do not wait for the answer."""
        for uri in self._some_open_file():
            name, fields = self.rng.choice(_REQUESTS)
            offset = self.rng.randrange(len(self.editor.texts[uri]) + 1)
            self.answers.append(asyncio.create_task(self.editor.request(name, uri, offset, **fields)))

    def save(self):
        """Save an open file."""
        for uri in self._some_open_file():
            self.editor.save(uri)

    def close(self):
        """Close a file without saving it."""
        for uri in self._some_open_file():
            self.editor.close(uri)

    def write(self):
        """Change a file with another program."""
        path = self.rng.choice(self._files())
        self._write(path, self._changed(path.read_bytes().decode()))

    def delete(self):
        """Delete a file, which may stay open."""
        path = self.rng.choice(self._files())
        _retried(path.unlink)
        self.editor.report_disk_change(path)

    def restore(self):
        """Check out one file of either branch."""
        branch = self.rng.choice(self.branches)
        original = self.rng.choice(_files_under(branch))
        self._write(self.root / original.relative_to(branch), original.read_bytes().decode())

    def move(self):
        """Rename a file, or move it to the folder of another."""
        path = self.rng.choice(self._files())
        other_folder = self.rng.choice(self._files()).parent
        self._move(path, self.rng.choice([path.with_stem("moved"), other_folder / path.name]))

    def move_folder(self):
        """Rename a folder, or give it back its name."""
        folder = self.rng.choice(self._files()).parent
        name = folder.name.removesuffix("_old") if folder.name.endswith("_old") else f"{folder.name}_old"
        if folder != self.root and not folder.with_name(name).exists():
            self._move(folder, folder.with_name(name))

    def switch_branch(self):
        """Replace all files with those of either branch."""
        before = set(self.root.rglob("*"))
        _retried(shutil.rmtree, self.root)
        # On Windows, a deleted folder keeps its name until the server has done listing it.
        _retried(self.root.mkdir)
        shutil.copytree(self.rng.choice(self.branches), self.root, dirs_exist_ok=True)
        if IS_WINE:
            # With their old times, the copies would have the very status of the files that they replace.
            for path in (self.root, *self.root.rglob("*")):
                os.utime(path)
        self.editor.report_disk_change(*sorted(before | set(self.root.rglob("*"))))

    def change_settings(self):
        """Change the project's settings."""
        self._write(self.root / "agent-config-ls.toml", self.rng.choice(_SETTINGS))

    def ignore(self):
        """Change what git ignores."""
        self._write(self.root / ".gitignore", self.rng.choice(_GITIGNORES))

    def _files(self):
        return _files_under(self.root)

    def _some_open_file(self):
        uris = sorted(self.editor.texts)
        return self.rng.sample(uris, min(len(uris), 1))

    def _write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        self.editor.report_disk_change(path)

    def _move(self, old, new):
        _retried(old.replace, new)
        self.editor.report_disk_change(old, new)

    def _changed(self, text):
        """The text with a line less, with one word misspelt, or with the misspellings taken back."""
        lines = text.splitlines(keepends=True)
        words = list(re.finditer(r"\w+", text))
        if not words or ("Zq" in text and self.rng.random() < 0.4):
            return text.replace("Zq", "")
        if self.rng.random() < 0.3:
            del lines[self.rng.randrange(len(lines))]
            return "".join(lines)
        end = self.rng.choice(words).end()
        return f"{text[:end]}Zq{text[end:]}"


def _retried(change, *arguments):
    """Make a change on disk. Windows refuses to move or delete a file while the server reads it; git retries too."""
    for _ in range(_RETRIES):
        try:
            return change(*arguments)
        except OSError:
            time.sleep(0.05)
    return change(*arguments)


def _files_under(folder):
    """The files under a folder that may be configs, sorted."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix in CONFIG_SUFFIXES)
