"""A place where a config chooses a model. A framework lists these, and every feature for models starts from them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agent_config_ls.syntax.tree import ABSENT, Node

if TYPE_CHECKING:
    from .naming import Naming
    from .options import Client


class ModelUse(NamedTuple):
    """A model's `name`, and the `options` in effect for it. Either may be inherited from another file, or absent.

    `client` gets the options. `label` is the name under which the config refers to this model, if it has one.
    One that is not `is_checked` gets completion and hover, but no findings. `setting_files` may set environment
    variables, as a project's `.env` does.
    """

    name: Node
    naming: Naming
    options: Node = ABSENT
    client: Client | None = None
    label: Node = ABSENT
    is_checked: bool = True
    setting_files: tuple[Path, ...] = ()
