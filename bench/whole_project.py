"""Measures of a server that checks a whole LLLM project in the background. Each returns its figures by name."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles

from lsp_client import Client
from projects import write_lllm_package, write_python_modules
from timing import current_megabytes, milliseconds_since, require, timed, wait_for_squiggle

# For each config, besides its prompt module.
_OTHER_MODULES_PER_CONFIG = 4
_CONFIGS_PER_MISTAKE = 10
_LOCAL_MISTAKE = "    max_llm_recall: many\n"
_STARTS = 5
_IDLE_HOVERS = 500
# An odd time, so that hovers arrive at any point of the server's slices.
_SECONDS_BETWEEN_HOVERS = 0.007
_SECONDS_TO_SETTLE = 5
_IDLE_SECONDS = 5
_TIMEOUT_SECONDS = 600
_SCAN_TITLE = "Checking configs"


class Project:
    """A package in git with five Python files for each config. Every tenth config, from the first, has a mistake."""

    def __init__(self, root, config_count):
        self.root = root
        self.leaf = write_lllm_package(root, config_count)
        self.leaf_text = self.leaf.read_text()
        write_python_modules(root / "src", _OTHER_MODULES_PER_CONFIG * config_count)
        (root / ".gitignore").write_text("__pycache__/\n*.py[cod]\n.env\nbuild/\ndist/\n")
        self.mistaken = [root / f"configs/c{number}.yaml" for number in range(0, config_count, _CONFIGS_PER_MISTAKE)]
        for path in self.mistaken:
            path.write_text(path.read_text() + _LOCAL_MISTAKE)
        author = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
        for arguments in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message=Start"]):
            subprocess.run(["git", *author, *arguments], cwd=root, check=True)


def first_squiggles(command, projects):
    """For each project, the median time from starting a server to the squiggle on each of two kinds of mistake."""
    times = [{"first squiggle": [], "first squiggle after a search": []} for _ in projects]
    # The projects take turns, so that a change in the machine's load affects them all.
    for _ in range(_STARTS):
        for project, project_times in zip(projects, times, strict=True):
            wrong_type = project.leaf_text + _LOCAL_MISTAKE
            project_times["first squiggle"].append(_time_start(command, project, wrong_type))
            # Only a look at all of the Python shows that no code registers this prompt.
            unknown_prompt = project.leaf_text.replace("/system", "/sytsem")
            project_times["first squiggle after a search"].append(_time_start(command, project, unknown_prompt))
    return [{name: median(values) for name, values in project_times.items()} for project_times in times]


def first_scan(command, project):
    """The times of `check` and `diff`, the time from starting a server to the end of its scan, and its memory then."""
    figures = {"check": timed(_check_finds_the_mistakes, command, project)}
    project.leaf.write_text(project.leaf_text + "    max_llm_recall: 77\n")
    figures["diff"] = timed(_diff_finds_the_change, command, project)
    project.leaf.write_text(project.leaf_text)
    start = time.perf_counter()
    with Client([*command, "--stdio"], project.root) as client:
        require(client.wait_for(lambda: _SCAN_TITLE in client.ended_progress, _TIMEOUT_SECONDS))
        figures["first scan"] = milliseconds_since(start)
        require(set(client.diagnostics) == set(project.mistaken))
        figures["MB"] = current_megabytes(client)
    return figures


def hovers(command, project, has_long_scan):
    """Hover times during the first scan, if it is long enough to be shown, and after it. Then the idle CPU time."""
    figures = {}
    with Client([*command, "--stdio"], project.root) as client:
        client.open(project.leaf, project.leaf_text + _LOCAL_MISTAKE)
        require(wait_for_squiggle(client, project.leaf))
        if has_long_scan:
            times = []
            while _SCAN_TITLE not in client.ended_progress:
                times.append(_time_hover(client, project.leaf))
            figures["hover in scan, p99"] = _percentile_99(times)
            figures["hover in scan, slowest"] = max(times)

        time.sleep(_SECONDS_TO_SETTLE)
        times = [_time_hover(client, project.leaf) for _ in range(_IDLE_HOVERS)]
        figures["idle hover"] = median(times)
        figures["idle hover, p99"] = _percentile_99(times)

        if has_long_scan:
            figures["hover behind workspace/symbol, slowest"] = _slowest_hover_behind_symbols(client, project.leaf)
        _wait_until_idle(client)
        before = _processor_milliseconds(client)
        time.sleep(_IDLE_SECONDS)
        figures[f"CPU in {_IDLE_SECONDS} idle seconds"] = _processor_milliseconds(client) - before
    return figures


def _time_start(command, project, text):
    start = time.perf_counter()
    with Client([*command, "--stdio"], project.root) as client:
        client.open(project.leaf, text)
        require(wait_for_squiggle(client, project.leaf))
        return milliseconds_since(start)


def _check_finds_the_mistakes(command, project):
    result = subprocess.run(
        [*command, "check", "--format", "github"], cwd=project.root, capture_output=True, text=True, check=False
    )
    return len(result.stdout.splitlines()) == len(project.mistaken)


def _diff_finds_the_change(command, project):
    result = subprocess.run([*command, "diff"], cwd=project.root, capture_output=True, text=True, check=False)
    return "+ 77" in result.stdout


def _time_hover(client, path):
    """The time of a hover on the agent's name, which shows its merged settings."""
    time.sleep(_SECONDS_BETWEEN_HOVERS)
    start = time.perf_counter()
    answer = client.request_at("hover", path, {"line": 2, "character": 12})
    milliseconds = milliseconds_since(start)
    require("gpt-4o" in answer["contents"]["value"])
    return milliseconds


def _slowest_hover_behind_symbols(client, path):
    request_id = client.send_request("workspace/symbol", {"query": "worker"})
    times = []
    while not client.has_answered(request_id):
        times.append(_time_hover(client, path))
    require(client.result(request_id))
    return max(times)


def _wait_until_idle(client):
    """Wait out the one look at the disk that follows the last message. In a large project it comes late."""
    time.sleep(_SECONDS_TO_SETTLE + current_megabytes(client) / 20)


def _percentile_99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


def _processor_milliseconds(client):
    """The time that the server's threads have spent on a processor."""
    tasks = Path(f"/proc/{client.process.pid}/task")
    nanoseconds = [int((tasks / task / "schedstat").read_text().split()[0]) for task in os.listdir(tasks)]
    return sum(nanoseconds) / 1_000_000
