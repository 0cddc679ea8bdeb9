"""The model names to offer at the cursor: those that the project uses already, then the catalogue's current ones."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.llms.catalogue import Catalogue, Model, catalogue_for
from agent_config_ls.model.llms.misspellings import intended_name
from agent_config_ls.model.llms.naming import Naming, is_placeholder
from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.walk import CONFIG_SUFFIXES, files_where
from agent_config_ls.model.workspace import Workspace

from ..navigation import matches_query
from ..probe import DUMMY
from .hover import summary

_SIGN_OF_A_MODEL = re.compile(r"(?<![a-z])(?:model|llm)", re.I)


class OfferedName(NamedTuple):
    """A name as it is to be written, and one line on it."""

    name: str
    detail: str


class _UsedName(NamedTuple):
    """A name as some file writes it, under that key's naming."""

    naming: Naming
    written: str


def offered_names(workspace: Workspace, analysis: Analysis, naming: Naming, typed: str) -> Iterator[OfferedName]:
    """The names that fit the text typed so far, best first, and each once."""
    catalogue = catalogue_for(analysis.files, analysis.path)
    root = project_root(workspace.files, analysis.path)
    # This file is left out of the search, which its changing text would otherwise start again each time.
    used = [*_names_in(analysis), *workspace.files.search(_names_in_project, workspace, root, analysis.path)]
    seen = set()
    for offered in chain(_used_offers(catalogue, naming, typed, used), _catalogue_offers(catalogue, naming, typed)):
        if offered.name not in seen:
            seen.add(offered.name)
            yield offered


def _used_offers(catalogue: Catalogue, naming: Naming, typed: str, used: list[_UsedName]) -> Iterator[OfferedName]:
    for used_name in dict.fromkeys(used):
        name = _respelt(catalogue, used_name, naming)
        if name is not None and matches_query(typed, name) and _is_worth_offering(catalogue, naming, name):
            yield OfferedName(name, "used in this project")


def _respelt(catalogue: Catalogue, used: _UsedName, naming: Naming) -> str | None:
    """A used name as another key needs it. None if that key cannot name its provider, or that cannot be told."""
    if used.naming is naming or (used.written in used.naming.aliases and used.written in naming.aliases):
        return used.written
    model = catalogue.find(used.naming, used.written)
    readings = [(model.provider, model.name)] if model else used.naming.readings(used.written)
    if len(readings) != 1:
        return None
    provider, name = readings[0]
    return next(iter(naming.spellings(provider, name)), None)


def _is_worth_offering(catalogue: Catalogue, naming: Naming, name: str) -> bool:
    """Whether a used name is neither retired nor misspelt."""
    if naming.is_own_name(name):
        return True
    model = catalogue.find(naming, name)
    if model is not None:
        return not catalogue.is_retired(model)
    return catalogue.lists(naming, name) or intended_name(catalogue, naming, name) is None


def _catalogue_offers(catalogue: Catalogue, naming: Naming, typed: str) -> Iterator[OfferedName]:
    """The aliases and the current models: those that start with the typed text, then those that hold its letters."""
    spellings = catalogue.spellings(naming)
    starting = (name for name in spellings if name.startswith(typed))
    holding = (name for name in spellings if matches_query(typed, name))
    for name in chain(starting, holding):
        model = catalogue.find(naming, name)
        if model is None:
            yield OfferedName(name, "alias")
        elif not catalogue.is_retired(model) and _is_wanted_spelling(naming, model, typed):
            yield OfferedName(name, summary(model))


def _is_wanted_spelling(naming: Naming, model: Model, typed: str) -> bool:
    """Whether a model is spelt in the usual way, or in a way that the user has begun."""
    if model.written == naming.spellings(model.provider, model.name)[0]:
        return True
    if model.prefix.removesuffix("/") in naming.other_prefixes:
        return typed.startswith(model.prefix)
    return bool(typed) and model.written.startswith(typed)


def _names_in(analysis: Analysis) -> list[_UsedName]:
    names = []
    for use in analysis.model_uses:
        name = use.name.string
        if name and use.name.source.path == analysis.path and DUMMY not in name and not is_placeholder(name):
            names.append(_UsedName(use.naming, name))
    return names


def _names_in_project(files: Files, workspace: Workspace, root: Path, left_out: Path) -> Steps[list[_UsedName]]:
    paths = yield from files.search_in_steps(files_where, root, CONFIG_SUFFIXES, _may_name_a_model)
    names: dict[_UsedName, None] = {}
    for path in paths:
        if path != left_out:
            names |= dict.fromkeys(files.fact(_names_in_file, workspace, path))
        yield None
    return list(names)


def _may_name_a_model(text: str) -> bool:
    return _SIGN_OF_A_MODEL.search(text) is not None


def _names_in_file(files: Files, workspace: Workspace, path: Path) -> list[_UsedName]:
    analysis = workspace.uncached_analysis(path, files)
    if analysis is None:
        return []
    return _names_in(analysis)
