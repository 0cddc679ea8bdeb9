"""Times the server beside yaml-language-server, over LSP, on the same buffers and edits. Prints Markdown.

The peer gets a local schema and has its schema store turned off. Memory is read from /proc, so this needs Linux.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

import measures
import workloads
from growth import GROWTH, growth
from shapes import SHAPES


def main():
    """Run every measure, and print the tables of docs/performance.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only-growth", action="store_true", help="print only the tables on large inputs")
    arguments = parser.parse_args()

    if not arguments.only_growth:
        _print_editing_table(arguments.runs, arguments.command, arguments.peer)
        _print_package_table(arguments.runs, arguments.command)
        _print_other_work_table(arguments.runs, arguments.command)
    _print_growth_table(arguments.runs)
    _print_prompt_table(arguments.runs, arguments.command)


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
