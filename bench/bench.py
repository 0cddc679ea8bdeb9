"""Times the server beside yaml-language-server, over LSP, on the same buffers and edits. Prints Markdown.

The peer gets a local schema and has its schema store turned off. Memory is read from /proc, so this needs Linux.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import measures
import whole_project
import workloads
from growth import GROWTH, growth
from shapes import SHAPES

_PROJECT_SIZES = (1, 1000, 10_000)


def main():
    """Run every measure, and print the tables of docs/performance.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only-growth", action="store_true", help="print only the tables on large inputs")
    parser.add_argument("--only-project", action="store_true", help="print only the table on a whole project")
    arguments = parser.parse_args()

    if not arguments.only_growth:
        _print_whole_project_table(arguments.runs, str(arguments.command.absolute()))
    if arguments.only_project:
        return
    if not arguments.only_growth:
        _print_editing_table(arguments.runs, arguments.command, arguments.peer)
        _print_package_table(arguments.runs, arguments.command)
        _print_other_work_table(arguments.runs, arguments.command)
    _print_growth_table(arguments.runs)
    _print_prompt_table(arguments.runs, arguments.command)


def _print_whole_project_table(runs, command):
    with tempfile.TemporaryDirectory() as folder:
        projects = []
        for config_count in _PROJECT_SIZES:
            root = Path(folder).resolve() / str(config_count)
            root.mkdir()
            projects.append(whole_project.Project(root, config_count))
        # The server reads a file again at each look for as long as it is too new to trust its time stamp.
        time.sleep(2)
        figures_by_run = [_whole_project_figures(command, projects) for _ in range(runs)]
    columns = [_median_by_name(project_runs) for project_runs in zip(*figures_by_run, strict=True)]
    _print_header("configs / Python files", *(f"{size:,} / {5 * size:,}" for size in _PROJECT_SIZES))
    for name in columns[-1]:
        _print_row(name, *(_format_figure(column[name]) if name in column else "" for column in columns))

    small, medium, large = columns
    _print_header("comparison", "result")
    for name in ("first squiggle", "first squiggle after a search", "idle hover"):
        _print_row(f"{name}: 1,000 configs / 1", _format_comparison(medium[name], small[name]))
    extra = medium["hover in scan, p99"] - medium["idle hover, p99"]
    _print_row("p99 of hover: in the scan, less idle", f"**{extra:.1f}**")
    _print_row("first scan / check", _format_comparison(medium["first scan"], medium["check"]))
    for name in ("first scan", "MB"):
        _print_row(f"{name}: 10,000 configs / 1,000", _format_comparison(large[name], medium[name]))


def _whole_project_figures(command, projects):
    """The figures of one run, for each project. The scan of the first and smallest is too short to be seen."""
    figures_by_project = whole_project.first_squiggles(command, projects)
    for project, figures in zip(projects, figures_by_project, strict=True):
        has_long_scan = project is not projects[0]
        if has_long_scan:
            figures |= whole_project.first_scan(command, project)
        figures |= whole_project.hovers(command, project, has_long_scan)
    return figures_by_project


def _print_editing_table(runs, command, peer):
    editing_workloads = [
        workloads.orx_spec(200),
        workloads.orx_spec(2000),
        workloads.orx_spec(20000),
        workloads.loop(1700),
        workloads.ll_config(),
    ]
    for workload in editing_workloads:
        ours, peers = _median_figures(runs, measures.editing, [command, peer], workload)
        # The columns are named by the figures, so the header waits for the first of them.
        if workload is editing_workloads[0]:
            _print_header("ours / peer = ratio", *ours)
        cells = [_format_comparison(ours[name], peers[name]) for name in ours]
        _print_row(workload.name, *cells)


def _print_package_table(runs, command):
    (small,) = _median_figures(runs, measures.lllm_package, [command], 100)
    (large,) = _median_figures(runs, measures.lllm_package, [command], 1000)
    _print_header("LLLM package", *small)
    for title, figures in (("100 configs", small), ("1,000 configs", large)):
        cells = [_format_figure(value) for value in figures.values()]
        _print_row(title, *cells)
    ratios = [_format_ratio(large[name] / small[name]) for name in small]
    _print_row("ratio", *ratios)


def _print_other_work_table(runs, command):
    measures_by_title = {
        "orx.yaml, 200 lines": measures.small_file,
        "orx.yaml, 2,000 lines": measures.long_session,
        "a model's name, 1,000 configs": measures.model_names,
        "files past a limit": measures.files_past_limits,
    }
    _print_header("work", "measure", "ms, or MB")
    for title, measure in measures_by_title.items():
        (figures,) = _median_figures(runs, measure, [command])
        for name, value in figures.items():
            _print_row(title, name, _format_figure(value))


def _print_growth_table(runs):
    _print_header("check, large / small = ratio", "sizes", "ms", "MB")
    for shape in SHAPES:
        sizes = f"{shape.small_size * GROWTH:,} / {shape.small_size:,}"
        cells = [_format_comparison(large, small) for small, large in growth(shape, runs).values()]
        _print_row(shape.name, sizes, *cells)


def _print_prompt_table(runs, command):
    (figures,) = _median_figures(runs, measures.long_prompts, [command])
    _print_header("work", "with braces / without = ratio")
    comparison = _format_comparison(figures["with braces"], figures["without braces"])
    _print_row("keystroke to diagnostics in a prompt of 1,000 lines", comparison)


def _median_figures(runs, measure, programs, *arguments):
    """For each program, the median over the runs of each figure that a measure gives.

    The programs take turns, so that a change in the machine's load affects them all.
    """
    runs_by_program = [[] for _ in programs]
    for _ in range(runs):
        for program, program_runs in zip(programs, runs_by_program, strict=True):
            with tempfile.TemporaryDirectory() as folder:
                figures = measure(str(program.absolute()), Path(folder).resolve(), *arguments)
            program_runs.append(figures)
    return [_median_by_name(program_runs) for program_runs in runs_by_program]


def _median_by_name(runs):
    medians = {}
    for name in runs[0]:
        medians[name] = median(figures[name] for figures in runs)
    return medians


def _format_comparison(ours, peers):
    return f"{_format_figure(ours)} / {_format_figure(peers)} = {_format_ratio(ours / peers)}"


def _format_figure(value):
    if value < 1:
        return f"{value:.2f}"
    if value < 100:
        return f"{value:.1f}"
    return f"{value:,.0f}"


def _format_ratio(ratio):
    return f"**{ratio:.2f}**"


def _print_header(*titles):
    print()
    _print_row(*titles)
    print("|" + " --- |" * len(titles))


def _print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
