"""A required key that is missing is reported on its misspelling, if there is one."""

from pathlib import Path

import pytest

from agent_config_ls.model.findings import ERROR, WARNING, apply_edits
from agent_config_ls.model.missing_keys import missing_key_finding, misspelt_key_finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source

SCHEMA = Schema({"properties": {"provider": {}, "providers": {}, "server": {}, "timeout": {}}})
REQUIRED = ["provider", "server"]
MESSAGE = "It needs a `provider` or a `server`."


def parse_mapping(text):
    """The root of a YAML text."""
    return parse_document(Source(Path("a.yaml"), text), "yaml").root


@pytest.mark.parametrize("text", ["timeout: 1", "timeuot: 1", "providers: 1", "colour: red", "5: five"])
def test_without_a_misspelling_the_error_is_on_the_given_span(text):
    mapping = parse_mapping(text)
    finding = missing_key_finding(mapping, SCHEMA, REQUIRED, mapping.span, MESSAGE)
    assert finding.rule == "missing-key"
    assert finding.severity == ERROR
    assert finding.span == mapping.span
    assert finding.message == MESSAGE


def test_the_caller_may_name_the_rule():
    mapping = parse_mapping("timeout: 1")
    finding = missing_key_finding(mapping, SCHEMA, REQUIRED, mapping.span, MESSAGE, rule="missing-model")
    assert finding.rule == "missing-model"


def test_a_misspelling_gets_the_error_and_a_fix():
    text = "timeout: 1\nservre: a\n"
    mapping = parse_mapping(text)
    finding = missing_key_finding(mapping, SCHEMA, REQUIRED, mapping.span, MESSAGE)
    assert finding.rule == "unknown-key"
    assert finding.severity == ERROR
    assert finding.span.text == "servre"
    assert finding.message == f"`servre` is not a key here. {MESSAGE} Did you mean `server`?"
    assert finding.unknown_name == "servre"
    (fix,) = finding.fixes
    assert apply_edits(text, fix.edits) == "timeout: 1\nserver: a\n"


def test_a_misspelling_has_the_severity_that_the_caller_gives():
    finding = misspelt_key_finding(parse_mapping("servre: a"), SCHEMA, REQUIRED, WARNING, MESSAGE)
    assert finding.severity == WARNING


def test_a_key_is_no_misspelling_of_one_that_is_there():
    mapping = parse_mapping("server: a\nservre: b\n")
    assert misspelt_key_finding(mapping, SCHEMA, REQUIRED, ERROR, MESSAGE) is None
