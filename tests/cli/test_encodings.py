"""Consoles and pipes whose own encoding is not UTF-8."""

import json
import os
import subprocess

import pytest

from support.command_line import CLEAN_SPEC, COMMAND

SPEC = "main_agent: 翻訳é\nagents:\n  lead: {}\n"

pytestmark = pytest.mark.parametrize("encoding", ["cp1252", "cp437"])


def run(root, encoding, *arguments, stdin=b""):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    command = [*COMMAND, *arguments]
    return subprocess.run(command, cwd=root, input=stdin, env=environment, capture_output=True, check=False)


def test_reports_and_notices_are_utf_8(project, encoding):
    root = project({"翻é/orx.yaml": SPEC}).root
    report = run(root, encoding, "check", "翻é").stdout.decode()
    assert report.startswith("翻é/orx.yaml:1:13: error[unknown-agent] There is no agent `翻訳é`.")
    assert run(root, encoding, "check", "訳").stderr.decode() == "agent-config-ls: There is no file or folder 訳.\n"


def test_standard_input_is_fixed_byte_for_byte(project, encoding):
    before = f"\ufeff# 翻訳é\r\n{CLEAN_SPEC}version: 1.0\r\n".encode()
    result = run(project({"a.txt": ""}).root, encoding, "check", "--fix", "--stdin-filename", "orx.yaml", stdin=before)
    assert result.stdout == before.replace(b"1.0", b'"1.0"')


def test_standard_input_in_the_encoding_of_the_console_is_reported(project, encoding):
    arguments = ("check", "--format", "json", "--stdin-filename", "orx.yaml")
    result = run(project({"a.txt": ""}).root, encoding, *arguments, stdin=f"# é\n{CLEAN_SPEC}".encode(encoding))
    assert [finding["rule"] for finding in json.loads(result.stdout)] == ["unreadable-file"]


def test_a_wrong_call_is_answered_without_a_traceback(tmp_path, encoding):
    result = run(tmp_path, encoding, "check", "--format", "翻訳")
    assert result.returncode == 2
    assert b"invalid choice" in result.stderr


def test_the_server_reads_and_writes_bytes(project, encoding):
    root = project({"a.txt": ""}).root
    document = {"uri": (root / "orx.yaml").as_uri(), "languageId": "yaml", "version": 1, "text": "agents: {翻é: {}}"}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": document["uri"]}}},
    ]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as server:
        for message in messages:
            # A stream in text mode would change the line ends in this, and so its length.
            text = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False, indent=1)
            body = text.replace("\n", "\r\n").encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        while (answer := read_message(server.stdout)).get("id") != 2:
            pass
    assert "翻é" in json.dumps(answer["result"], ensure_ascii=False)


def read_message(stream):
    headers = dict(line.split(b": ") for line in iter(lambda: stream.readline().removesuffix(b"\r\n"), b""))
    return json.loads(stream.read(int(headers[b"Content-Length"])))
