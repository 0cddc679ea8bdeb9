"""Findings for models: misspelt, retired, with a misspelt option, or asked for more output than they give.

None is an error and no fix is safe, as the catalogue is a third party's and is never quite up to date.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.editing import change_to, set_value
from agent_config_ls.model.findings import HINT, INFO, WARNING, Finding, Fix, Related
from agent_config_ls.model.llms.base_urls import has_own_server
from agent_config_ls.model.llms.catalogue import Catalogue, Model, catalogue_for
from agent_config_ls.model.llms.misspellings import intended_name
from agent_config_ls.model.llms.naming import Naming, is_placeholder
from agent_config_ls.model.llms.options import OUTPUT_LIMITS, intended_option
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.tree import Entry, Node, Scalar

from .wording import catalogue_name, retirement


def model_findings(analysis: Analysis, others: list[Finding]) -> Iterator[Finding]:
    """The findings for the models in a file. A name or a key on which one of the `others` warns already gets none."""
    checks = _Checks(analysis, others)
    for use in analysis.model_uses:
        name = use.name.string or ""
        if not use.is_checked or is_placeholder(name) or use.naming.is_own_name(name):
            continue
        findings = list(checks.findings(use))
        # That takes a look at other files, which a clean model need not pay for.
        if findings and not has_own_server(analysis.files, analysis.path, use):
            yield from findings


class _Checks:
    """The checks of one file. `others` are the findings that it has already."""

    def __init__(self, analysis: Analysis, others: list[Finding]) -> None:
        self.analysis = analysis
        self.others = others

    def findings(self, use: ModelUse) -> Iterator[Finding]:
        """The findings for a model's name and its options."""
        if isinstance(use.name, Scalar) and use.name.string and self._may_report(use.name):
            yield from _name_findings(self._catalogue, use.naming, use.name)
        for option in use.options.pairs():
            if option.name in OUTPUT_LIMITS:
                yield from self._limit_findings(use, option)
            elif self._may_report(option.key):
                yield from _misspelt_option_findings(use, option)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue_for(self.analysis.files, self.analysis.path)

    @cached_property
    def _problem_starts(self) -> list[int]:
        return sorted(finding.span.start for finding in self.others if finding.severity <= WARNING)

    def _may_report(self, node: Node) -> bool:
        """Whether a key or a value is written in this file, and has no error or warning yet."""
        if node.source.path != self.analysis.path:
            return False
        return bisect_left(self._problem_starts, node.start) == bisect_left(self._problem_starts, node.end)

    def _limit_findings(self, use: ModelUse, option: Entry) -> Iterator[Finding]:
        """The finding for an output limit above the model's: on the number, or on the name if that is inherited."""
        asked = option.value.plain()
        name = use.name.string
        if not isinstance(asked, int | float) or name is None:
            return
        model = self._catalogue.find(use.naming, name)
        limit = model.facts.max_output_tokens if model else None
        if limit is None or not asked > limit:
            return
        problem = (
            f"{code(option.name)} is {code(asked)}, but {code(name)} writes at most {limit:,} tokens, "
            f"according to {catalogue_name(self._catalogue)}. The provider may reject every call."
        )
        if self._may_report(option.value):
            message = f"{problem} Lower it."
            fixes = (Fix(f"Change to {code(limit)}", (set_value(option.value, limit),)),)
            yield Finding("model-output-limit", WARNING, option.value.span, message, fixes, unknown_name=name)
        elif option.value.source.path != self.analysis.path and self._may_report(use.name):
            message = f"The inherited {problem} Set a lower one here."
            related = (Related(option.key.span, "It is inherited from here."),)
            yield Finding("model-output-limit", WARNING, use.name.span, message, related=related, unknown_name=name)


def _name_findings(catalogue: Catalogue, naming: Naming, name: Scalar) -> Iterator[Finding]:
    """The finding for a name that is retired or misspelt."""
    model = catalogue.find(naming, name.value)
    if model is not None and retirement(catalogue, model):
        yield _retirement_finding(catalogue, naming, name, model)
    elif not catalogue.lists(naming, name.value):
        intended = intended_name(catalogue, naming, name.value)
        if intended is not None:
            yield _misspelling_finding(catalogue, naming, name, intended)


def _retirement_finding(catalogue: Catalogue, naming: Naming, name: Scalar, model: Model) -> Finding:
    problem = f"According to {catalogue_name(catalogue)}, {code(name.value)} {retirement(catalogue, model)}."
    severity = HINT
    consequence = "Calls of it may fail from then on."
    if catalogue.is_retired(model):
        severity = INFO
        consequence = "Calls of it may fail."
    advice = "Choose a current model."
    fixes: tuple[Fix, ...] = ()
    successor = catalogue.successor(naming, model)
    if successor is not None:
        advice = f"Choose a current model, such as its successor {code(successor.written)}."
        fixes = (change_to(name, successor.written),)
    message = sentences(problem, consequence, advice)
    return Finding("retired-model", severity, name.inner_span, message, fixes, unknown_name=name.value)


def _misspelling_finding(catalogue: Catalogue, naming: Naming, name: Scalar, intended: str) -> Finding:
    problem = f"{code(name.value)} is not in {catalogue_name(catalogue)}, so calls of it will likely fail."
    message = f"{problem} Did you mean {code(intended)}?"
    model = catalogue.find(naming, intended)
    if model is not None and catalogue.is_retired(model):
        message += f" That one {retirement(catalogue, model)}."
    fixes = (change_to(name, intended),)
    return Finding("misspelt-model", WARNING, name.inner_span, message, fixes, unknown_name=name.value)


def _misspelt_option_findings(use: ModelUse, option: Entry) -> Iterator[Finding]:
    key = option.key.string
    if use.client is None or not key:
        return
    intended = intended_option(use.client, key)
    if intended is None:
        return
    problem = f"{code(key)} is not a model option."
    message = sentences(problem, use.client.on_unknown_option, f"Did you mean {code(intended)}?")
    fixes = (change_to(option.key, intended),)
    yield Finding("misspelt-model-option", WARNING, option.key.span, message, fixes, unknown_name=key)
