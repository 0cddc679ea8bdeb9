"""Valid projects with a JSON crew. They follow CrewAI's source, and take nothing from our schemas."""

import json

from chance import chance, sample_between, some_of
from planned_files import PlannedFiles

from .agents import make_agent, make_manager
from .plan import Plan, Style
from .project_code import code_files, reference
from .tasks import NOTES_FILE, make_tasks
from .tools import tool_files
from .values import boolean, callback, failure_policy, integer, model, shuffled
from .writing import jsonc_text, planned_texts

VERSION = "1.15.30"
MAIN_FILE = "main.py"

# The oracle finds a crew file that no `definition` names by the word `crew` in its name.
_CREW_FILES = ("crew.jsonc", "crew.jsonc", "crew.jsonc", "crew.json", "news_crew.jsonc", "crews/news/crew.jsonc")
_OTHER_CREW_FILES = ("newsroom.jsonc", "config/desk.json")
_AGENT_NAMES = ("reporter", "editor", "fact_checker", "night-editor", "sport/columnist", "picture editor")
_INPUTS = {"topic": "tides", "year": 2026, "word-limit": 300, "_desks": ["news", "sport"], "style": {"tone": "dry"}}
_COMMENTS = (
    "// Ask the desk before you change this.",
    '// "verbose": true,',
    "/* It's {not} a placeholder, // nor a second comment. */",
    "/*\n * Kept from the first edition.\n */",
)
_BROKEN_AGENTS = ('{"role": "Intern"', '{"name": "intern", "tools": ["Typewriter"]}\n', "[]\n", "")
_MAIN = """\
import json
import sys
{imports}
from crewai.project.crew_loader import load_crew

crew, defaults = load_crew({path})
crew.kickoff(inputs=dict(defaults or {{}}, **json.loads(sys.argv[1])))
"""


def generate(random):
    """The files of a valid project."""
    plan = _empty_plan(random)
    names = sample_between(random, _AGENT_NAMES, 1, 3)
    plan.agents = {name: make_agent(random, plan) for name in names}
    plan.crew = some_of(random, 0.7, name="Newsroom") | {"agents": names}
    _choose_the_process(random, plan)
    plan.crew["tasks"] = make_tasks(random, plan)
    plan.crew = shuffled(random, plan.crew | _options(random, plan) | _inputs(random, plan))

    plan.other_files |= _files_that_start_the_crew(random, plan)
    plan.other_files |= code_files(random, plan)
    plan.other_files |= tool_files(random, plan)
    plan.other_files |= _unread_agent_files(random, plan)
    plan.other_files[plan.beside_the_crew(NOTES_FILE)] = "High water is at noon.\n"
    return PlannedFiles(plan, planned_texts)


def _empty_plan(random):
    """A plan with a layout and a style, and as yet no crew."""
    crew_file = random.choice(_CREW_FILES)
    definition = None
    if chance(random, 0.8):
        crew_file = random.choice(_CREW_FILES + _OTHER_CREW_FILES)
        definition = random.choice((f'"{crew_file}"', f'"{crew_file}"', f"'{crew_file}'", f'"./{crew_file}"'))
    package = random.choice(("", "newsroom", "newsroom.desk", "src.newsroom"))
    return Plan(
        crew_file=crew_file,
        definition=definition,
        agent_suffix=random.choice((".jsonc", ".jsonc", ".json")),
        style=_style(random),
        package=package,
        has_reexports=bool(package) and chance(random, 0.3),
        placeholders=sample_between(random, _INPUTS, 0, 3),
    )


def _style(random):
    comments = [None] * 4
    if chance(random, 0.6):
        comments += sample_between(random, _COMMENTS, 1, 2)
        random.shuffle(comments)
    return Style(
        indent=random.choice(("  ", "  ", "    ")),
        comments=tuple(comments),
        has_trailing_commas=chance(random, 0.35),
        inline_length=random.choice((0, 50, 70)),
    )


def _choose_the_process(random, plan):
    """Makes the crew sequential, or hierarchical with any sort of manager."""
    if chance(random, 0.7):
        plan.crew |= some_of(random, 0.5, process="sequential")
        return
    plan.crew["process"] = "hierarchical"
    manager = random.choice(("file", "file", "model", "model", "reference"))
    if manager == "file":
        plan.agents["chief"] = make_manager(random, plan)
        plan.crew["manager_agent"] = "chief"
    elif manager == "model":
        plan.crew["manager_llm"] = model(random, plan)
    else:
        plan.crew["manager_agent"] = reference(plan, "chief")


def _options(random, plan):
    """Some of the crew's optional keys. `stream` is never on, as `crewai run` would then start no task."""
    usual = some_of(random, 0.3, verbose=boolean(random), memory=boolean(random))
    unusual = some_of(
        random,
        0.07,
        cache=boolean(random),
        stream=False,
        planning=boolean(random),
        share_crew=False,
        tracing=random.choice((False, None)),
        max_rpm=integer(random, 50, 90),
        planning_llm=model(random, plan),
        chat_llm=model(random, plan),
        function_calling_llm="openai/gpt-4o-mini",
        step_callback=callback(random, plan),
        task_callback=callback(random, plan),
        before_kickoff_callbacks=[reference(plan, "unchanged")],
        after_kickoff_callbacks=[reference(plan, "unchanged")],
        output_log_file=random.choice((True, False, "run.txt")),
        tool_failure_policy=failure_policy(random),
    )
    return usual | unusual


def _inputs(random, plan):
    """The key `inputs`, if any. It may lack a placeholder's name, and may have one that nothing uses."""
    if chance(random, 0.25):
        return some_of(random, 0.2, inputs=None)
    defaults = {name: _INPUTS[name] for name in plan.placeholders}
    return {"inputs": some_of(random, 0.8, **defaults) | some_of(random, 0.2, edition="late")}


def _files_that_start_the_crew(random, plan):
    """`pyproject.toml` without its `definition`, and a script that loads the crew. Either may be missing."""
    requirements = (f"crewai[tools]=={VERSION}", f"crewai=={VERSION}", "crewai[tools]>=1.15.1,<2.0.0", None)
    requirement = random.choice(requirements)
    project = '[project]\nname = "newsroom"\nversion = "0.1.0"\n'
    if requirement:
        project += f'dependencies = ["{requirement}"]\n'
    crew_project = f'{project}\n[tool.crewai]\ntype = "crew"\n'
    if plan.definition is not None:
        return {"pyproject.toml": crew_project}
    files = dict(random.choice(({}, {"pyproject.toml": project}, {"pyproject.toml": crew_project})))
    if chance(random, 0.6):
        files[MAIN_FILE] = _main_script(random, plan)
    return files


def _main_script(random, plan):
    path = json.dumps(plan.crew_file)
    if chance(random, 0.5):
        return _MAIN.format(imports="", path=path)
    return _MAIN.format(imports="from pathlib import Path\n", path=f"Path(__file__).parent / {path}")


def _unread_agent_files(random, plan):
    """Agent files that CrewAI never opens, sound or broken: one that is not listed, and one that `.jsonc` hides."""
    paths = []
    if chance(random, 0.3):
        paths.append(plan.agent_file("intern"))
    if plan.agent_suffix == ".jsonc" and chance(random, 0.2):
        paths.append(plan.agent_file(plan.crew["agents"][0]).removesuffix("c"))
    files = {}
    for path in paths:
        sound_text = jsonc_text(make_agent(random, plan), plan.style)
        files[path] = random.choice((sound_text, random.choice(_BROKEN_AGENTS)))
    return files
