"""One state, with its fragment merged in."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from agent_config_ls.model.merging import merge, without_keys
from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Scalar

from ..catalog.constants import FAILURE_NAMES
from .state_facts import StateFacts


class State:
    """A state of a loop.

    `entry` is the state after inheritance and `flow`. `fragment` is the one of `fragments` that it names, or None.
    A state `is_complete` if it is a mapping, and its fragment, if it names one, is found and is a mapping too.
    """

    def __init__(self, entry: Entry, fragments: dict[Any, Entry]) -> None:
        self.entry = entry
        self.name = entry.key.value
        self.fragment_name = entry.value.get("fragment")
        self.fragment: Entry | None = None
        # A fragment may have null as its key, and is still not that of a state that names none.
        if isinstance(self.fragment_name, Scalar) and not self.fragment_name.is_null:
            self.fragment = fragments.get(self.fragment_name.value)
        if self.fragment is None:
            is_fragment_usable = self.fragment_name.is_null
        else:
            is_fragment_usable = isinstance(self.fragment.value, Mapping)
        self.is_complete = isinstance(entry.value, Mapping) and is_fragment_usable

    @cached_property
    def node(self) -> Node:
        """The state's keys merged over those of its fragment."""
        if self.fragment is None:
            return self.entry.value
        return merge(without_keys(self.fragment.value, "description", "parameters"), self.entry.value)

    @cached_property
    def facts(self) -> StateFacts:
        """What follows from the state's lines. It is reused until they, or those of its fragment, are edited."""
        fragment_version = None
        if self.fragment is not None:
            fragment_version = cached_on(self.fragment.value, _new_version_token)
        facts_by_fragment_version = cached_on(self.entry.value, _new_facts_cache)
        if fragment_version not in facts_by_fragment_version:
            facts_by_fragment_version.clear()
            facts_by_fragment_version[fragment_version] = StateFacts(self.node)
        return facts_by_fragment_version[fragment_version]

    @property
    def is_failure(self) -> bool:
        """Whether a run that ends in this state has failed: by its `failure` key, or without one by its name."""
        failure = self.node.entry("failure")
        if failure is None:
            return self.name in FAILURE_NAMES
        return bool(failure.value)

    @property
    def fragment_parameters(self) -> Node:
        """The parameters that the state's fragment declares, also in a state that is written in resolved form."""
        if self.fragment is None:
            return self.node.get("fragment_parameters")
        return self.fragment.value.get("parameters")

    @property
    def fragment_bindings(self) -> Node:
        """The values that the state gives to its fragment, also in a state that is written in resolved form."""
        if self.fragment is None:
            return self.node.get("fragment_bindings")
        return self.node.get("with")

    @property
    def sub_loop_bindings(self) -> Node:
        """The values that the state gives to its sub-loop: `ABSENT` if it has a fragment, which takes the `with`."""
        if self.fragment_name.is_null:
            return self.node.get("with")
        return ABSENT


def state_as_written(entry: Entry) -> State:
    """A state or a fragment as one file has it, with nothing merged in."""
    return State(entry, fragments={})


def _new_facts_cache(state: Node) -> dict[object, StateFacts]:
    """An empty cache for a state's facts, by the version of its fragment. An edit to the state discards it."""
    return {}


def _new_version_token(fragment: Node) -> object:
    """A token that, once cached on a fragment, stays the same until the fragment's lines are edited."""
    return object()
