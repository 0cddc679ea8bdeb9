"""An `output_key` that is read before any agent can have stored it."""

import pytest


@pytest.mark.parametrize(
    ("main", "others", "severity"),
    [
        ("type: sequential, agents: [writer, reader]", "", None),
        ("type: sequential, agents: [reader, writer]", "", "warning"),
        ("type: sequential, agents: [reader, writer, reader]", "", None),
        ("type: sequential, agents: [reader]", "", "warning"),
        ("type: parallel, agents: [writer, reader]", "", "warning"),
        ("type: loop, agents: [writer, reader]", "", None),
        ("type: loop, agents: [reader, writer]", "", "hint"),
        ("type: sequential, agents: [inner, reader]", "inner: {type: parallel, agents: [writer]}", None),
        ("type: sequential, agents: [inner, writer]", "inner: {type: loop, agents: [reader]}", "warning"),
        ("type: parallel, agents: [inner, writer]", "inner: {type: sequential, agents: [idle, reader]}", None),
        ("type: parallel, agents: [inner]", "inner: {type: sequential, agents: [idle, reader, writer]}", "warning"),
        ("tools: [{agent: reader}, {agent: writer}]", "", None),
        ("tools: [{agent: reader}], output_key: draft", "", "warning"),
        ("tools: [{transfer: {targets: [reader]}}], output_key: draft", "", None),
        ("type: sequential, agents: [⟨error/unknown-agent:writr⟩, reader]", "", None),
    ],
)
def test_the_order_of_writer_and_reader(check, main, others, severity):
    key = f"⟨{severity}/output-key-read-too-early:draft⟩" if severity else "draft"
    sample = check(f"""
        -- orx.yaml --
        main_agent: main
        agents:
          main: {{{main}}}
          idle: {{}}
          writer: {{output_key: draft}}
          reader: {{instructions: "Review {{{key}}} for {{customer}}."}}
          {others}
        """)
    assert any(finding.rule == "output-key-read-too-early" for finding in sample.findings()) == bool(severity)


def test_an_agent_that_reads_its_own_last_answer(check):
    check("""
        -- orx.yaml --
        main_agent: a
        agents:
          a: {output_key: notes, instructions: "Extend {⟨hint/output-key-read-too-early:notes⟩}."}
        """)


def test_an_output_key_that_its_agent_ignores_is_one_finding(check):
    check("""
        -- orx.yaml --
        main_agent: main
        agents:
          main: {type: sequential, agents: [writer, reader]}
          writer: {type: react, ⟨warning/ignored-field:output_key⟩: draft}
          reader: {instructions: "Review {draft}."}
        """)
