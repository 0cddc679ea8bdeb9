"""Each measure starts a program afresh in an empty folder, and returns milliseconds or megabytes by name."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from editing_session import EditingSession
from lsp_client import Client
from projects import write_lllm_package, write_unrelated_files
from shapes import long_prompt
from timing import (
    current_megabytes,
    milliseconds_since,
    peak_megabytes,
    require,
    timed,
    wait_for_diagnostics,
    wait_for_squiggle,
    wait_until_clean,
)
from workloads import orx_spec, write_project

# How many edits of each kind a median is taken over.
_EDITS = 10
_MODEL = "claude-sonnet-5-5"
_ORACLES = Path(__file__).parents[1] / "tests" / "agreement"


def editing(command, root, workload):
    """The time to start, the median time from each kind of edit to its answer, and the peak memory."""
    session = EditingSession(command, root, workload)
    squiggle_times = []
    hover_times = []
    completion_times = []
    half_key_times = []
    with session.client as client:
        for index in range(_EDITS):
            squiggle_times.append(timed(session.edit_to_squiggle, index))
            hover_times.append(timed(session.edit_to_hover, index))
            require(wait_until_clean(client, session.path))

            completion_times.append(timed(session.edit_to_completion, index))
            # The frameworks differ on an empty choice, so a sure mistake marks the end of that edit's work.
            require(session.edit_to_squiggle(index))
            session.set_choice(index, workload.original_choice)
            session.restore_number(index)

            half_key_times.append(timed(session.half_a_key_to_squiggle, index))
            session.restore_number(index)
        return {
            "start to squiggle": session.start_milliseconds,
            "edit to squiggle": median(squiggle_times),
            "edit to hover": median(hover_times),
            "edit to completion": median(completion_times),
            "half a key to squiggle": median(half_key_times),
            "peak MB": peak_megabytes(client),
        }


def python_edits(command, root, workload):
    """The median times from renaming something in Python to the squiggle in the config that names it, and back."""
    session = EditingSession(command, root, workload)
    file, line = workload.python_edit
    text = workload.other_files[file]
    line_number = text.splitlines().index(line.format(""))

    def rename(ending, wait):
        session.client.replace_line(root / file, line_number, line.format(ending))
        return wait(session.client, session.path)

    squiggle_times = []
    clean_times = []
    with session.client as client:
        client.open(root / file, text)
        for index in range(_EDITS):
            squiggle_times.append(timed(rename, f"_old{index}", wait_for_squiggle))
            clean_times.append(timed(rename, "", wait_until_clean))
    return {"edit to the config's squiggle": median(squiggle_times), "undo to none": median(clean_times)}


def check_beside_import(command, root, workload, crewai_python):
    """The time to `check` a crew, and for a Python that has CrewAI to import it."""
    write_project(root, workload)
    return {"check": timed(_check_passes, command, root, "."), "import": _milliseconds_to_import_crewai(crewai_python)}


def long_session(command, root):
    """The time to catch up with a burst of keystrokes, and how memory grows over thousands of edits."""
    session = EditingSession(command, root, orx_spec(2000))
    figures = {}
    with session.client as client:
        figures["100 keystrokes to squiggle"] = timed(_burst_of_keystrokes, session)
        _make_edits(session, 100, 600)
        figures["MB after 500 edits"] = current_megabytes(client)
        _make_edits(session, 600, 5100)
        figures["MB after 5,000 edits"] = current_megabytes(client)
    return figures


def small_file(command, root):
    """The time to `check` a small spec, and to start on it, alone and then among many unrelated files."""
    workload = orx_spec(200)
    (root / workload.file).write_text(workload.text)
    figures = {}
    figures["check"] = timed(_check_passes, command, root, workload.file)
    figures["start to squiggle"] = _time_start_with_python_search(command, root, workload)
    write_unrelated_files(root, 100_000)
    figures["the same among 100,000 files"] = _time_start_with_python_search(command, root, workload)
    return figures


def lllm_package(command, root, config_count):
    """The time to `check` a package, to start in it and for an edit to a base to reach a child, and the peak memory."""
    leaf = write_lllm_package(root, config_count)
    base = root / "configs/default.yaml"
    figures = {}
    figures["check"] = timed(_check_passes, command, root, ".")

    start = time.perf_counter()
    with Client([*command, "--stdio"], root) as client:
        client.open(leaf, leaf.read_text())
        require(wait_until_clean(client, leaf))
        figures["start to squiggle"] = milliseconds_since(start)

        client.open(base, base.read_text())
        times = [timed(_edit_base, client, base, leaf, index) for index in range(_EDITS)]
        figures["base edit to child"] = median(times)
        figures["peak MB"] = peak_megabytes(client)
    return figures


def model_names(command, root):
    """In a package of 1,000 configs, the time from an edit of a model's name to its completions and its squiggle."""
    write_lllm_package(root, 1000)
    path = root / "configs/models.yaml"
    path.write_text("base: c0\nglobal:\n  model_name: m\n")
    with Client([*command, "--stdio"], root) as client:
        client.open(path, path.read_text())
        require(wait_until_clean(client, path))
        figures = {"first completion": timed(_complete_model, client, path, "")}
        times = [timed(_complete_model, client, path, _MODEL[:length]) for length in range(1, _EDITS + 1)]
        figures["edit to completion"] = median(times)
        times = [timed(_misspell_model, client, path, index) for index in range(_EDITS)]
        figures["edit to squiggle"] = median(times)
    return figures


def long_prompts(command, root):
    """The median time from a keystroke in the middle of a long prompt to the diagnostics, with braces and without."""
    texts = {
        "with braces": long_prompt(1000)["configs/a.yaml"],
        "without braces": long_prompt(1000, 'Reply ("item": {number}) and go on.')["configs/a.yaml"],
    }
    (root / "lllm.toml").touch()
    (root / "configs").mkdir()
    path = root / "configs/a.yaml"
    figures = {}
    for name, text in texts.items():
        with Client([*command, "--stdio"], root) as client:
            client.open(path, text)
            require(wait_for_diagnostics(client, path))
            times = [timed(_type_in_prompt, client, path, count) for count in range(1, 5 * _EDITS)]
            require(len(client.diagnostics[path]) == int("{" in text))
        figures[name] = median(times)
    return figures


def files_past_limits(command, root):
    """The worst time and memory of `check` over the files that the tests of limits use."""
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from oversized import OVERSIZED

    times = []
    peaks = []
    for oversized in OVERSIZED.values():
        path = root / oversized.name
        path.parent.mkdir(exist_ok=True)
        path.write_text(oversized.make_text())
        start = time.perf_counter()
        result = _run_check(command, root, "--strict", oversized.name)
        require(result.status == 1)
        times.append(milliseconds_since(start))
        peaks.append(result.peak_megabytes)
    return {"slowest check": max(times), "peak MB": max(peaks)}


def _milliseconds_to_import_crewai(python):
    """What `import crewai` alone takes, by Python's own count. The oracle imports it with the network turned off."""
    command = [python, "-X", "importtime", "-P", _ORACLES / "oracle_process.py", _ORACLES / "crewai/oracle.py"]
    result = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    # `import time:       600 |    2400000 | crewai`
    microseconds = re.search(r"(\d+) \| crewai$", result.stderr, re.MULTILINE)[1]
    return int(microseconds) / 1000


def _burst_of_keystrokes(session):
    """Send 99 valid edits to one line without waiting, then a wrong one, and wait for its squiggle."""
    index = 99
    for value in range(1, 100):
        session.set_number(index, value)
    return session.edit_to_squiggle(index)


def _complete_model(client, path, typed):
    line = f"  model_name: {typed}"
    client.replace_line(path, 2, line)
    answer = client.request_at("completion", path, {"line": 2, "character": len(line)})
    return any(item["label"].startswith("claude-") for item in answer["items"])


def _misspell_model(client, path, index):
    """Write a name with one more letter, another for each index, and wait for its squiggle."""
    name = f"{_MODEL[:index]}x{_MODEL[index:]}"
    client.replace_line(path, 2, f"  model_name: {name}")
    return wait_for_squiggle(client, path, name)


def _type_in_prompt(client, path, letter_count):
    del client.diagnostics[path]
    client.replace_line(path, 500, "      " + "x" * letter_count)
    return wait_for_diagnostics(client, path)


def _make_edits(session, first_index, end_index):
    """Make one edit for each index, in pairs: a mistake, and its correction with a hover."""
    for index in range(first_index, end_index, 2):
        # The phrase tells this edit's squiggle from that of the pair before.
        require(session.edit_to_squiggle(index, phrase=f"many{index}`"))
        require(session.edit_to_hover(index))


def _time_start_with_python_search(command, root, workload):
    """The milliseconds from starting a server to its squiggle on an unknown provider."""
    path = root / workload.file
    start = time.perf_counter()
    with Client([*command, "--stdio"], root) as client:
        # An unknown provider makes the server search the project's Python.
        client.open(path, workload.text.replace("openai", "in_house"))
        require(wait_for_squiggle(client, path))
        return milliseconds_since(start)


def _edit_base(client, base, leaf, index):
    """Take the model out of the base or put one back, by turns, and wait for the leaf's diagnostics to follow."""
    model_line = 1
    if index % 2 == 0:
        client.replace_line(base, model_line, f"  max_interrupt_steps: {index + 1}")
        return wait_for_squiggle(client, leaf)
    client.replace_line(base, model_line, f"  model_name: m{index}")
    return wait_until_clean(client, leaf)


class _CheckResult(NamedTuple):
    """The exit status and the peak memory of a run of `check`."""

    status: int
    peak_megabytes: float


def _check_passes(command, root, path):
    return _run_check(command, root, path).status == 0


def _run_check(command, root, *arguments):
    process = subprocess.Popen([*command, "check", *arguments], cwd=root, stdout=subprocess.DEVNULL)
    # Unlike `Popen.wait`, this gives the memory of one process. Popen must then be told that it has ended.
    _, wait_status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(wait_status)
    return _CheckResult(process.returncode, usage.ru_maxrss / 1024)
