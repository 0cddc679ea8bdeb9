"""The scopes that join a crew's inputs and its placeholders."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property, partial

from agent_config_ls.model.symbols import Scope, Symbol
from agent_config_ls.syntax.tree import Entry

from ...shared.placeholders import Text, placeholders_in, texts_in
from ..python.inputs import Input, Inputs
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..resolve.crew import Crew
from .hovers import describe_input
from .renaming import input_refusal


class InputScope(Scope):
    """The inputs of a crew's kickoffs and hooks. A name leads to the first that gives it."""

    kind = "input"

    def __init__(self, crew: Crew) -> None:
        self.crew = crew

    @cached_property
    def sources(self) -> list[Inputs]:
        """Each dict of inputs: those of the usual kickoffs, then of the hooks, then of training and testing."""
        usual = [
            inputs for kickoff in self.crew.python.kickoffs if not kickoff.is_on_the_side for inputs in kickoff.runs
        ]
        others = [inputs for kickoff in self.crew.python.kickoffs if kickoff.is_on_the_side for inputs in kickoff.runs]
        return [*usual, *(hook.inputs for hook in self.crew.hooks), *others]

    @cached_property
    def definitions(self) -> dict[str, list[Input]]:
        """Where each input is given."""
        by_name: dict[str, dict[object, Input]] = defaultdict(dict)
        for inputs in self.sources:
            for given in inputs.given:
                by_name[given.name].setdefault(given.key.span.identity, given)
        return {name: list(definitions.values()) for name, definitions in by_name.items()}

    @cached_property
    def placeholder_names(self) -> Collection[str]:
        """The names of the placeholders in all that the crew uses."""
        texts = [text for build in self.crew.builds.values() for text in keyword_texts(build)]
        for config in self.crew.configs.values():
            for entry in config.root.pairs():
                if config.reads.is_open or entry.name in config.reads_by_key:
                    texts += entry_texts(config, entry)
        names = [placeholder.name for text in texts for placeholder in placeholders_in(self.crew.release, text)]
        return dict.fromkeys(names)

    def symbol(self, given: Input) -> Symbol:
        """The symbol for one place where an input is given."""
        describe = partial(describe_input, self.definitions[given.name])
        symbol = Symbol(self.kind, given.name, given.key.inner_span, describe)
        symbol.new_name_refusal = partial(input_refusal, self.crew, self.sources, given.name)
        return symbol

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for definitions in self.definitions.values():
            yield self.symbol(definitions[0])
        # Where the inputs are made at run time, the other placeholders tell what they are.
        if not self.sources or any(inputs.is_open for inputs in self.sources):
            yield from (Symbol("placeholder", name) for name in self.placeholder_names if name not in self.definitions)

    def find(self, name: str) -> Symbol | None:
        if name not in self.definitions:
            return None
        return self.symbol(self.definitions[name][0])


class InputKeyScope(Scope):
    """The keys of one dict of inputs. Each leads to the first of its name, and completion offers the placeholders."""

    kind = "input"

    def __init__(self, inputs_scope: InputScope, inputs: Inputs) -> None:
        self.inputs_scope = inputs_scope
        self.inputs = inputs

    def candidates(self, typed: str) -> Iterator[Symbol]:
        taken = {given.name for given in self.inputs.given}
        taken.update(given.name for hook in self.inputs_scope.crew.hooks for given in hook.inputs.given)
        for name in self.inputs_scope.placeholder_names:
            if name not in taken:
                yield Symbol("placeholder", name)

    def find(self, name: str) -> Symbol | None:
        return self.inputs_scope.find(name)


def entry_texts(config: Config, entry: Entry) -> list[Text]:
    """The texts that an entry writes."""
    return texts_in(config.section.class_name, entry.value)


def keyword_texts(build: Build) -> list[Text]:
    """The texts that a call's keyword arguments write."""
    return texts_in(build.class_name, build.keywords)
