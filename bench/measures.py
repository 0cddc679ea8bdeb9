"""Each measure starts a program afresh, checks every answer, and gives milliseconds or megabytes by name."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from lsp_client import Client
from workloads import spec, write_clutter, write_package

EDITS = 10


def timed(work):
    start = time.perf_counter()
    if not work():
        sys.exit("A wrong or missing answer: there is nothing to time.")
    return (time.perf_counter() - start) * 1000


def megabytes(client, field="VmHWM"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{client.process.pid}/status").read_text())[1]) / 1024


def becomes(client, path, is_faulty, holding=""):
    def holds():
        found = client.diagnostics.get(path)
        messages = [one["message"] for one in found or () if one.get("severity", 1) <= 2]
        return found is not None and any(holding in message for message in messages) == is_faulty

    return client.wait_for(holds, 120)


class Editing:
    """A workload open in a server. Every edit that is timed gives a text that the server has never seen."""

    def __init__(self, command, root, workload):
        self.workload, self.path = workload, root / workload.file
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_text(workload.text)
        (schema := root / "peer-schema.json").write_text(json.dumps(workload.peer_schema))
        off = {"enable": False}
        settings = {"validate": True, "hover": True, "completion": True, "schemaStore": off, "kubernetesCRDStore": off}
        settings["schemas"] = {schema.as_uri(): str(self.path)}
        self.lines = [at for at, line in enumerate(workload.text.splitlines()) if line == workload.number.format(5)]
        start = time.perf_counter()
        self.client = Client([command, "--stdio"], root, {"yaml": settings})
        self.client.open(self.path, workload.text.replace(workload.number.format(5), workload.number.format('"a"'), 1))
        timed(lambda: becomes(self.client, self.path, True))
        self.start = (time.perf_counter() - start) * 1000
        self.settle(self.lines[0], workload.number.format(5))

    def line(self, count):
        return self.lines[count * 37 % len(self.lines)]

    def edit(self, line, text):
        self.client.replace_line(self.path, line, text)

    def settle(self, line, text):
        self.edit(line, text)
        timed(lambda: becomes(self.client, self.path, False))

    def squiggle(self, count, holding=""):
        self.edit(self.line(count), self.workload.number.format(f'"many{count}"'))
        return becomes(self.client, self.path, True, holding)

    def hover(self, count):
        self.edit(self.line(count), self.workload.number.format(100 + count))
        return self.client.ask("hover", self.path, {"line": self.line(count), "character": 6})

    def completion(self, count):
        line, choice = self.line(count) - 1, self.workload.choice
        self.edit(line, choice.format(""))
        answer = self.client.ask("completion", self.path, {"line": line, "character": choice.index("{")}) or []
        items = answer["items"] if isinstance(answer, dict) else answer
        return any(item["label"].strip('"') == self.workload.offered for item in items)

    def half_a_key(self, count):
        self.edit(self.line(count), f"    ma{count}")
        return becomes(self.client, self.path, True)


def editing(command, root, workload):
    session = Editing(command, root, workload)
    samples = {"edit to squiggle": [], "edit to hover": [], "edit to completion": [], "half a key to squiggle": []}
    with session.client as client:
        for count in range(EDITS):
            samples["edit to squiggle"].append(timed(lambda count=count: session.squiggle(count)))
            samples["edit to hover"].append(timed(lambda count=count: session.hover(count)))
            timed(lambda: becomes(client, session.path, False))
            samples["edit to completion"].append(timed(lambda count=count: session.completion(count)))
            # The frameworks differ on an empty choice, so a sure mistake marks the end of that edit's work.
            timed(lambda count=count: session.squiggle(count))
            session.edit(session.line(count) - 1, workload.choice.format(workload.chosen))
            session.settle(session.line(count), workload.number.format(5))
            samples["half a key to squiggle"].append(timed(lambda count=count: session.half_a_key(count)))
            session.settle(session.line(count), workload.number.format(5))
        medians = {name: median(values) for name, values in samples.items()}
        return {"start to squiggle": session.start, **medians, "peak MB": megabytes(client)}


def endurance(command, root):
    session = Editing(command, root, spec(2000))
    with session.client as client:

        def burst():
            for count in range(99):
                session.edit(session.line(99), session.workload.number.format(count + 1))
            return session.squiggle(99)

        def typing(first, last):
            for count in range(first, last, 2):
                timed(lambda count=count: session.squiggle(count, holding=f"many{count}`"))
                timed(lambda count=count: session.hover(count))
            return megabytes(client, "VmRSS")

        found = {"100 keystrokes to squiggle": timed(burst)}
        return found | {"MB after 500 edits": typing(100, 600), "MB after 5,000 edits": typing(600, 5100)}


def small_file(command, root):
    workload = spec(200)
    (root / workload.file).write_text(workload.text)
    found = {"check": timed(lambda: _check(command, root, workload.file)[0] == 0)}
    for name, clutter in (("start to squiggle", 0), ("the same among 100,000 files", 100_000)):
        if clutter:
            write_clutter(root, clutter)
        # An unknown provider makes the server search the project's Python.
        start, path = time.perf_counter(), root / workload.file
        with Client([command, "--stdio"], root) as client:
            client.open(path, workload.text.replace("openai", "in_house"))
            timed(lambda client=client, path=path: becomes(client, path, True))
            found[name] = (time.perf_counter() - start) * 1000
    return found


def package(command, root, configs):
    leaf, base = write_package(root, configs), root / "configs/default.yaml"
    found = {"check": timed(lambda: _check(command, root, ".")[0] == 0)}
    start = time.perf_counter()
    with Client([command, "--stdio"], root) as client:
        client.open(leaf, leaf.read_text())
        timed(lambda: becomes(client, leaf, False))
        found["start to squiggle"] = (time.perf_counter() - start) * 1000
        client.open(base, base.read_text())

        def ripple(count):
            client.replace_line(
                base, 1, f"  model_name: m{count}" if count % 2 else f"  max_interrupt_steps: {count + 1}"
            )
            return becomes(client, leaf, count % 2 == 0)

        found["base edit to heir"] = median(timed(lambda count=count: ripple(count)) for count in range(EDITS))
        return found | {"peak MB": megabytes(client)}


def past_limits(command, root):
    """The worst of `check` over the files that the tests of limits use."""
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from oversized import OVERSIZED

    times, peaks = [], []
    for file, make_text, _ in OVERSIZED.values():
        (root / file).parent.mkdir(exist_ok=True)
        (root / file).write_text(make_text())
        start = time.perf_counter()
        status, peak = _check(command, root, "--strict", file)
        timed(lambda status=status: status == 1)
        times.append((time.perf_counter() - start) * 1000)
        peaks.append(peak)
    return {"slowest check": max(times), "peak MB": max(peaks)}


def _check(command, root, *arguments):
    """The exit status and the peak memory."""
    process = subprocess.Popen([command, "check", *arguments], cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_maxrss / 1024
