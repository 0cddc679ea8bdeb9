"""The texts that a kickoff fills in, and the inputs that it has for them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import TEXT_KEYS
from ...shared.placeholders import Text
from ..python.inputs import Hook, Input, Inputs
from .lineup import Lineup, Part


@dataclass
class Supply:
    """The inputs that are there once the hooks have run. `lost_in` is the hook that returned none, if one did."""

    inputs: dict[str, Input] = field(default_factory=dict)
    is_open: bool = False
    lost_in: Hook | None = None


def texts_of(part: Part) -> Iterator[Text]:
    """The known texts of an agent or a task."""
    if part.build is None:
        return
    for key in TEXT_KEYS[part.build.class_name]:
        value = part.build.known(key)
        if isinstance(value, Scalar) and value.string is not None:
            yield Text(key, value)


def texts_filled_in(lineup: Lineup) -> list[Text]:
    """The texts that a kickoff surely fills in: those of the crew's tasks and agents, but not its manager's."""
    crew = lineup.crew
    parts = []
    if not crew.python.is_changed_later("tasks"):
        parts += lineup.tasks or []
    if not crew.python.is_changed_later("agents"):
        parts += lineup.agents or []
    texts = [text for part in parts for text in texts_of(part) if not crew.python.is_changed_later(text.key)]
    return list(dict.fromkeys(texts))


def supply_for(lineup: Lineup, inputs: Inputs) -> Supply:
    """What a run with some inputs has to fill in placeholders with."""
    crew = lineup.crew
    supply = Supply({given.name: given for given in inputs.given}, inputs.is_open)
    method = lineup.build.method
    if method is not None and method.decorator == "crew":
        for hook in crew.hooks:
            if not hook.keeps_inputs:
                supply = Supply()
            if hook.returns_nothing:
                supply.lost_in = hook
                continue
            supply.inputs |= {given.name: given for given in hook.inputs.given}
            supply.is_open = supply.is_open or hook.inputs.is_open
    elif crew.hooks:
        # The crew may still pass through a `@crew` method, which adds the hooks to it.
        supply.is_open = supply.is_open or any(
            crew.built_by(other) is lineup.build for other in crew.python.decorated("crew")
        )

    callbacks = lineup.build.known("before_kickoff_callbacks")
    if callbacks is None or crew.python.is_changed_later("before_kickoff_callbacks"):
        return Supply(is_open=True)
    return supply
