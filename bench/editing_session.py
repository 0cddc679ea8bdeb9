"""A workload open in a server, and the edits that the benchmark makes to it."""

import json
import time

from lsp_client import Client
from timing import let_files_age, milliseconds_since, require, wait_for_squiggle, wait_until_clean
from workloads import write_project

# A prime step between the edited entries spreads the edits over the file.
_ENTRY_STEP = 37


class EditingSession:
    """Starts a server and opens a workload in it. `start_milliseconds` is the time to its first squiggle.

    An edit's `index` picks the entry to edit and goes into the text, so that every edit that is timed
    gives a text that the server has never seen. The edits that wait for an answer return whether it was right.
    """

    def __init__(self, command, root, workload):
        self.workload = workload
        self.path = root / workload.file
        write_project(root, workload)
        schema_path = root / "peer-schema.json"
        schema_path.write_text(json.dumps(workload.peer_schema))
        settings = _peer_settings(schema_path, self.path)

        let_files_age()

        self._valid_line = workload.number_line.format(5)
        self._indent = len(self._valid_line) - len(self._valid_line.lstrip())
        lines = workload.text.splitlines()
        self._number_lines = [number for number, line in enumerate(lines) if line == self._valid_line]

        start = time.perf_counter()
        self.client = Client([*command, "--stdio"], root, settings)
        if workload.is_json:
            # The JSON peer does not ask for its settings.
            self.client.notify("workspace/didChangeConfiguration", {"settings": settings})
        wrong_line = workload.number_line.format('"a"')
        self.client.open(self.path, workload.text.replace(self._valid_line, wrong_line, 1))
        require(wait_for_squiggle(self.client, self.path))
        self.start_milliseconds = milliseconds_since(start)
        self.restore_number(0)

    def set_number(self, index, value):
        """Write a value on an entry's number line, without waiting for the server."""
        self.client.replace_line(self.path, self._number_line(index), self.workload.number_line.format(value))

    def set_choice(self, index, value):
        """Write a value on an entry's choice line, without waiting for the server."""
        self.client.replace_line(self.path, self._choice_line(index), self.workload.choice_line.format(value))

    def restore_number(self, index):
        """Put an entry's number line back, and wait until the file is clean."""
        self.client.replace_line(self.path, self._number_line(index), self._valid_line)
        require(wait_until_clean(self.client, self.path))

    def edit_to_squiggle(self, index, phrase=""):
        """Write the word `manyINDEX` as the number, and wait for a squiggle whose message contains the phrase."""
        self.set_number(index, f'"many{index}"')
        return wait_for_squiggle(self.client, self.path, phrase)

    def edit_to_hover(self, index):
        """Write a new valid number, and ask for a hover on its key."""
        self.set_number(index, 100 + index)
        position = {"line": self._number_line(index), "character": self._indent + 2}
        return bool(self.client.request_at("hover", self.path, position))

    def edit_to_completion(self, index):
        """Empty the choice, and ask for completions there."""
        self.set_choice(index, "")
        position = {"line": self._choice_line(index), "character": self.workload.choice_line.index("{")}
        items = self.client.request_at("completion", self.path, position) or []
        # The protocol allows a bare list, or an object that holds one.
        if isinstance(items, dict):
            items = items["items"]
        return any(item["label"].strip('"') == self.workload.offered_choice for item in items)

    def half_a_key_to_squiggle(self, index):
        """Replace the number line with the start of a key, which breaks the syntax, and wait for a squiggle."""
        self.client.replace_line(self.path, self._number_line(index), " " * self._indent + f"ma{index}")
        return wait_for_squiggle(self.client, self.path)

    def _number_line(self, index):
        return self._number_lines[index * _ENTRY_STEP % len(self._number_lines)]

    def _choice_line(self, index):
        return self._number_line(index) - 1


def _peer_settings(schema_path, path):
    """The settings that make either peer check a file against a local schema, and fetch no other."""
    return {
        "yaml": {
            "validate": True,
            "hover": True,
            "completion": True,
            "schemaStore": {"enable": False},
            "kubernetesCRDStore": {"enable": False},
            "schemas": {schema_path.as_uri(): str(path)},
        },
        "json": {"validate": {"enable": True}, "schemas": [{"url": schema_path.as_uri(), "fileMatch": [path.name]}]},
    }
