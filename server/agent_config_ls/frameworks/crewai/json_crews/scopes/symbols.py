"""The names that a crew file defines."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.symbols import Symbol, file_symbol

from ..resolve.crew import Crew
from .inputs import InputScope
from .tasks import task_symbol


def crew_symbols(crew: Crew) -> Iterator[Symbol]:
    """The file itself, each task that has a name, and each input that has a default."""
    yield file_symbol("crew", crew.path.name, crew.path)
    for task in crew.tasks:
        if task.name is not None:
            yield task_symbol(task)
    inputs = InputScope(crew)
    for entry in inputs.defaults.pairs():
        symbol = inputs.find(entry.name)
        if symbol is not None:
            yield symbol
