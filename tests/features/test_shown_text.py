"""Text from a config is shown without its secrets, and cannot act as markup."""

from agent_config_ls.cli.text_report import Totals, print_text


def test_markdown_and_escapes_in_a_config_stay_text_in_a_hover(project):
    sample = project("""
        -- orx.yaml --
        agents:
          "⟨:``[x](command:evil)⟩<img src=x>\\n# big":
            description: "```\\n[x](command:evil)\\n````\\e[2J"
        """)
    title, quote, *_ = sample.hover().split("\n\n")
    assert title == "**agent** ``` ``[x](command:evil)<img src=x>\\n# big ```"
    assert quote == "`````text\n```\n[x](command:evil)\n````\\u001b[2J\n`````"


def test_each_origin_in_a_hover_is_a_link_and_the_values_stay_text(project):
    sample = project("""
        -- orx.yaml --
        agents:
          ⟨:a⟩:
            model: {stop: ["`[x](command:evil)"]}
            planner:
              type: |
                ```

                - [x](command:evil)
        """)
    text = sample.hover()
    assert "\n  - `stop:` ([`orx.yaml:3`](<orx.yaml#L3>))\n    - `` - '`[x](command:evil)' ``\n" in text
    block = "    ````text\n    ```\n\n    - [x](command:evil)\n    ````"
    assert f"\n  - `type: |` ([`orx.yaml:5`](<orx.yaml#L5>))\n{block}" in text


def test_secrets_are_masked_in_hovers_messages_and_excerpts(project, capsys):
    sample = project("""
        -- orx.yaml --
        main_agent: a
        agents:
          ⟨agent:a⟩:
            model: {provider: opnai, name: x, max_tokens: 77, api_key: hush1, headers: {Authorization: hush2}}
        runner: {⟨url:session_service⟩: "mysql://me:hush3@db/chats"}
        identity: {signing_key: k, encryption_password: 4444}
        """)
    print_text(sample.findings(), Totals(files_checked=1))
    shown = capsys.readouterr().out
    for finding in sample.findings():
        for fix in finding.fixes:
            shown += fix.title
    shown += sample.hover("agent")
    shown += sample.hover("url")

    assert "hush" not in shown
    assert "4444" not in shown
    assert "max_tokens: 77" in shown
    assert sample.rules() == ["unknown-provider", "bad-database-url", "literal-secret", "wrong-type"]
