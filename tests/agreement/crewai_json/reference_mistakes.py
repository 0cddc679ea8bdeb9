"""Mistakes in Python references. Each is (random, plan) -> None."""

from typing import NamedTuple

from text_mistakes import misspelt

from .plan import put
from .project_code import reference

_NOT_CALLABLE = ("WORD_LIMIT", "MODEL_NAME")
_NOT_AN_OBJECT = ("note", "never", "Correspondent")
_NOT_A_MODEL_CLASS = ("note", "WORD_LIMIT", "Notebook", "quick_model")


class _Place(NamedTuple):
    """A key that takes a reference, a name of the project that fits it, and names of the wrong sort."""

    sort: str
    key: str
    right_name: str
    wrong_names: tuple
    is_list: bool = False


_PLACES = (
    _Place("crew", "step_callback", "note", _NOT_CALLABLE),
    _Place("crew", "task_callback", "note", _NOT_CALLABLE),
    _Place("crew", "before_kickoff_callbacks", "unchanged", _NOT_CALLABLE, is_list=True),
    _Place("crew", "manager_agent", "chief", _NOT_AN_OBJECT),
    _Place("crew", "manager_llm", "quick_model", _NOT_AN_OBJECT),
    _Place("agent", "llm", "quick_model", _NOT_AN_OBJECT),
    _Place("agent", "step_callback", "note", _NOT_CALLABLE),
    _Place("agent", "callbacks", "note", _NOT_CALLABLE, is_list=True),
    _Place("agent", "type", "Correspondent", ("chief", "note", "Notebook", "Assignment")),
    _Place("task", "callback", "note", _NOT_CALLABLE),
    _Place("task", "guardrail", "has_text", (*_NOT_CALLABLE, "is_within")),
    _Place("task", "guardrails", "has_text", _NOT_CALLABLE, is_list=True),
    _Place("task", "response_model", "Story", _NOT_A_MODEL_CLASS),
    _Place("task", "output_pydantic", "Story", _NOT_A_MODEL_CLASS),
    _Place("task", "converter_cls", "StoryConverter", ("note", "Story")),
    _Place("task", "type", "Assignment", ("note", "Notebook", "Correspondent")),
)


def misspell_a_reference(random, plan):
    """Misspells a package, the module or the name."""
    place = random.choice(_PLACES)
    parts = reference(plan, place.right_name)["python"].split(".")
    index = random.randrange(len(parts))
    parts[index] = misspelt(random, parts[index])
    _set(random, plan, place, {"python": ".".join(parts)})


def refer_to_the_wrong_sort(random, plan):
    """Names a thing that exists, and that the key cannot take."""
    place = random.choice(_PLACES)
    _set(random, plan, place, reference(plan, random.choice(place.wrong_names)))


def write_a_reference_wrongly(random, plan):
    """Writes a reference as plain text, with a second key, or with no dotted path. Spaces around it are allowed."""
    place = random.choice(_PLACES)
    path = reference(plan, place.right_name)["python"]
    module, _, name = path.rpartition(".")
    paths = (name, f"{module}:{name}", f"{module}.py.{name}", f"{path}()", f".{path}", f" {path} ", 7, "")
    values = [{"python": text} for text in paths] + [path, path, {"python": path, "args": []}]
    _set(random, plan, place, random.choice(values))


def leave_out_the_start_of_a_path(random, plan):
    """Leaves out the outermost package, which may be `src`."""
    place = random.choice(_PLACES)
    path = reference(plan, place.right_name)["python"]
    _set(random, plan, place, {"python": path.partition(".")[2]})


def refer_to_an_installed_module(random, plan):
    """Names something that Python can import, and that is not under the crew's folder."""
    path = random.choice(("builtins.print", "json.dumps", "crewai.Agent", "pydantic.BaseModel"))
    _set(random, plan, random.choice(_PLACES), {"python": path})


def write_one_reference_for_a_list(random, plan):
    """Writes a reference without the list around it, or in a list where one is needed."""
    place = random.choice(_PLACES)
    _set(random, plan, place._replace(is_list=not place.is_list), reference(plan, place.right_name))


def _set(random, plan, place, value):
    if place.is_list:
        value = [value]
    put(plan.any_keys(random, place.sort), place.key, value)


REFERENCE_MISTAKES = (
    misspell_a_reference,
    misspell_a_reference,
    refer_to_the_wrong_sort,
    refer_to_the_wrong_sort,
    write_a_reference_wrongly,
    leave_out_the_start_of_a_path,
    refer_to_an_installed_module,
    write_one_reference_for_a_list,
)
