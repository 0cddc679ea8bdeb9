"""Times the server beside the usual ones for YAML and JSON, over LSP, on the same buffers and edits. Prints Markdown.

A peer gets a local schema and fetches no other. Memory is read from /proc, so this needs Linux.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

import measures
import whole_project
import workloads
from growth import GROWTH, growth
from shapes import SHAPES
from timing import let_files_age

_PROJECT_SIZES = (1, 1000, 10_000)
_YAML_WORKLOADS = (workloads.classic_crew, workloads.lllm_config, workloads.loop, workloads.orx_spec)


def main():
    """Run every measure, and print the tables of docs/performance.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, required=True)
    parser.add_argument("--yaml-peer", type=Path, required=True, help="the script of yaml-language-server")
    parser.add_argument("--json-peer", type=Path, required=True, help="the script of VS Code's JSON server")
    parser.add_argument("--crewai-python", type=Path, required=True, help="a Python that has CrewAI")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only-peers", action="store_true", help="print only the tables that have a peer or a crew")
    parser.add_argument("--only-growth", action="store_true", help="print only the tables on large inputs")
    parser.add_argument("--only-project", action="store_true", help="print only the table on a whole project")
    arguments = parser.parse_args()
    runs = arguments.runs
    command = [arguments.command.absolute()]
    prints_all = not (arguments.only_peers or arguments.only_growth or arguments.only_project)

    if prints_all or arguments.only_peers:
        yaml_peer = ["node", arguments.yaml_peer.absolute()]
        json_peer = ["node", arguments.json_peer.absolute()]
        _print_editing_table(runs, command, yaml_peer, json_peer)
        _print_python_table(runs, command)
        _print_import_table(runs, command, arguments.crewai_python)
    if prints_all or arguments.only_project:
        _print_whole_project_table(runs, command)
    if prints_all:
        _print_package_table(runs, command)
        _print_other_work_table(runs, command)
    if prints_all or arguments.only_growth:
        _print_growth_table(runs)
        _print_prompt_table(runs, command)


def _print_whole_project_table(runs, command):
    with tempfile.TemporaryDirectory() as folder:
        projects = []
        for config_count in _PROJECT_SIZES:
            root = Path(folder).resolve() / str(config_count)
            root.mkdir()
            projects.append(whole_project.Project(root, config_count))
        let_files_age()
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


def _print_editing_table(runs, command, yaml_peer, json_peer):
    editing_workloads = [
        *(make(200) for make in _YAML_WORKLOADS),
        *(make(2000) for make in _YAML_WORKLOADS),
        workloads.orx_spec(20000),
        workloads.ll_config(),
        workloads.json_crew(200),
    ]
    for workload in editing_workloads:
        peer = json_peer if workload.is_json else yaml_peer
        ours, peers = _median_figures(runs, measures.editing, [command, peer], workload)
        # The columns are named by the figures, so the header waits for the first of them.
        if workload is editing_workloads[0]:
            _print_header("ours / peer = ratio", *ours)
        cells = [_format_comparison(ours[name], peers[name]) for name in ours]
        _print_row(workload.name, *cells)


def _print_python_table(runs, command):
    python_workloads = [
        workloads.classic_crew(200),
        workloads.classic_crew(2000),
        workloads.json_crew(200),
        workloads.lllm_config(200),
    ]
    for workload in python_workloads:
        (figures,) = _median_figures(runs, measures.python_edits, [command], workload)
        if workload is python_workloads[0]:
            _print_header("config", "Python", *figures)
        _print_row(workload.name, Path(workload.python_edit.file).name, *map(_format_figure, figures.values()))


def _print_import_table(runs, command, crewai_python):
    _print_header("crew", "check / import crewai = ratio")
    for workload in (workloads.classic_crew(200), workloads.json_crew(200)):
        (figures,) = _median_figures(runs, measures.check_beside_import, [command], workload, crewai_python)
        _print_row(workload.name, _format_comparison(figures["check"], figures["import"]))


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
                figures = measure(program, Path(folder).resolve(), *arguments)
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
