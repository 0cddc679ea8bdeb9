"""Running a test under each C parser for YAML."""

import pytest

from agent_config_ls.syntax import yaml_builder
from agent_config_ls.syntax.yaml_c_parsers import pyyaml_parser, ruamel_parser

_PARSERS = {"ruamel": ruamel_parser(), "pyyaml": pyyaml_parser()}


@pytest.fixture(params=[name for name, parser in _PARSERS.items() if parser is not None])
def each_yaml_parser(request, monkeypatch):
    """Runs a test once for each C parser that is installed."""
    monkeypatch.setattr(yaml_builder, "FAST_PARSER", _PARSERS[request.param])
