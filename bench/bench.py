"""Times the server beside yaml-language-server, over LSP, on the same buffers and edits. Prints Markdown.

The peer gets a local schema and has its schema store turned off. Memory is read from /proc, so this needs Linux.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

import measures
import workloads


def medians(runs, measure, programs, *arguments):
    """For each program. They take turns, so that a change in the machine's load meets both."""
    results = [[] for _ in programs]
    for _ in range(runs):
        for program, found in zip(programs, results, strict=True):
            with tempfile.TemporaryDirectory() as folder:
                found.append(measure(str(program.absolute()), Path(folder).resolve(), *arguments))
    return [{name: median(run[name] for run in found) for name in found[0]} for found in results]


def figure(value):
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def print_row(*cells, is_header=False):
    print("\n" * is_header + f"| {' | '.join(cells)} |", flush=True)
    if is_header:
        print(f"|{' --- |' * len(cells)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()

    edited = [*map(workloads.spec, (200, 2000, 20000)), workloads.loop(1700), workloads.config()]
    for workload in edited:
        ours, peer = medians(given.runs, measures.editing, [given.command, given.peer], workload)
        if workload is edited[0]:
            print_row("ours / peer = ratio", *ours, is_header=True)
        cells = (
            f"{figure(value)} / {figure(peer[name])} = **{value / peer[name]:.2f}**" for name, value in ours.items()
        )
        print_row(workload.name, *cells)

    small, large = (medians(given.runs, measures.package, [given.command], count)[0] for count in (100, 1000))
    print_row("LLLM package", *small, is_header=True)
    print_row("100 configs", *map(figure, small.values()))
    print_row("1,000 configs", *map(figure, large.values()))
    print_row("ratio", *(f"**{large[name] / small[name]:.2f}**" for name in small))

    print_row("work", "measure", "ms, or MB", is_header=True)
    others = {"orx.yaml, 200 lines": measures.small_file, "orx.yaml, 2,000 lines": measures.endurance}
    for work, measure in {**others, "files past a limit": measures.past_limits}.items():
        for name, value in medians(given.runs, measure, [given.command])[0].items():
            print_row(work, name, figure(value))


if __name__ == "__main__":
    main()
