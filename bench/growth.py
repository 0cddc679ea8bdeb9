"""How the time and the memory of `check` grow with the size of a project, net of start-up.

A process's start varies by more than a small project costs. So each figure comes from a fork of this process, after
a first `check` has imported and loaded all that the shape needs, less the figure for a project of the smallest size.
"""

import io
import multiprocessing
import os
import sys
import tempfile
import time
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path
from statistics import mean

from timing import require

from agent_config_ls.__main__ import main

GROWTH = 10
_SMALLEST_SIZE = 1
# The machine's speed varies, and a short run averages less of that out. So the smaller sizes are run more often.
_SMALL_TRIES_PER_RUN = 5
# For the same reason, a quick shape is run until its large size has taken this long in all.
_LEAST_MILLISECONDS = 1000


def growth(shape, runs):
    """The net milliseconds of processor time, and the net megabytes, at a shape's small size and at its large one."""
    sizes = (_SMALLEST_SIZE, shape.small_size, shape.small_size * GROWTH)
    with tempfile.TemporaryDirectory() as folder:
        roots = [_write_project(Path(folder) / str(size), shape.files(size)) for size in sizes]
        smallest, small, large = roots
        times_by_root = {root: [] for root in roots}
        large_times = times_by_root[large]
        while len(large_times) < runs or sum(large_times) < _LEAST_MILLISECONDS:
            for root in [*[smallest, small] * _SMALL_TRIES_PER_RUN, large]:
                times_by_root[root].append(_in_fork(_milliseconds, smallest, root))
        times = [mean(times_by_root[root]) for root in roots]
        peaks = []
        for size, root in zip(sizes, roots, strict=True):
            peak, report = _in_fork(_megabytes_and_report, smallest, root)
            require(report.count(f"[{shape.rule}]") == shape.count(size))
            peaks.append(peak)
    return {"ms": _net(times), "MB": _net(peaks)}


def _net(figures):
    start_up, small, large = figures
    return small - start_up, large - start_up


def _write_project(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def _in_fork(measure, first_root, root):
    """What a measure gives for a project, in a process that has checked one other before."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply(_report, (first_root,))
        return pool.apply(measure, (root,))


def _report(root):
    os.chdir(root)
    sys.argv = ["agent-config-ls", "check"]
    with redirect_stdout(io.StringIO()) as output:
        main()
    return output.getvalue()


def _milliseconds(root):
    start = time.process_time()
    _report(root)
    return (time.process_time() - start) * 1000


def _megabytes_and_report(root):
    tracemalloc.start()
    report = _report(root)
    _, peak = tracemalloc.get_traced_memory()
    return peak / 2**20, report
