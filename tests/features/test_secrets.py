"""Secrets that are written out in a config."""

import pytest

from support.crewai import blog
from support.json_crew import crew
from support.little_loops import config_file, local_file, loop_file, nested_json
from support.orx import spec

# In pieces, so that no scanner takes this file for a leak.
KEY = "sk-" + "proj-Qw3rTy7uIo9pAs1dFg5hJk2L"
TOKEN = "Zx8cVb4nMq1wEr6t"
LLLM = '-- lllm.toml --\n[package]\nname = "a"\n-- configs/a.yaml --\nglobal:\n  model_name: m\n'


def secret(text):
    return f"⟨warning/literal-secret:{text}⟩"


def model_with(line):
    return spec(f"model:\n  provider: openai\n  name: m\n  {line}")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (model_with(f"api_key: {secret(KEY)}"), "`OPENAI_API_KEY`"),
        (model_with(f"api_key: '{secret(TOKEN)}'"), "`OPENAI_API_KEY`"),
        (model_with(f"default_headers: {{Authorization: Bearer {secret(TOKEN)}}}"), "environment"),
        (
            spec(top_level=f"runner: {{}}\nidentity: {{signing_key: a, encryption_password: {secret('hunter2')}}}"),
            "${VARIABLE}",
        ),
        (spec(f"tools: [{{mcp: {{url: 'https://a.dev/mcp?token={secret(TOKEN)}'}}}}]"), "Python"),
        (
            spec(top_level=f"runner: {{session_service: 'postgresql+asyncpg://app:{secret('hunter2')}@db/app'}}"),
            "Python",
        ),
        (f"{LLLM}  model_args: {{api_key: {secret(KEY)}}}\n", "`OPENAI_API_KEY`"),
        (loop_file(f"action: |\n  make\n  curl -H 'x-key: {secret(KEY)}' a.dev\nnext: done"), "${env.VARIABLE}"),
        (config_file(nested_json("events.webhook.headers.Authorization", f'"Bearer {secret(TOKEN)}"')), "ll.local.md"),
        (crew(writer=f'"llm": {{"model": "m", "api_key": "{secret(KEY)}"}}'), "`.env`"),
        (blog(agents=f"writer: {{role: A, goal: B, backstory: Sign in with {secret(KEY)}.}}"), "`.env`"),
    ],
)
def test_a_secret_gets_a_warning_with_the_framework_s_own_way(check, text, advice):
    message = check(text).message()
    assert advice in message
    assert not any(value in message for value in (KEY, TOKEN, "hunter2"))


@pytest.mark.parametrize(
    "line",
    [
        "api_key: ollama",
        "api_key: EMPTY",
        "api_key: sk-no-key-required",
        "api_key: sk-your-openai-key-here",
        "api_key: sk-xxxxxxxxxxxxxxxxxxxxxxxx",
        "api_key: <paste it>",
        "api_key: AZURE_KEY_2024",
        "api_key_env: Production2024Key",
        "credentials: ./keys/service-account-2024.json",
        "password: password",
        "max_tokens: 100000000000000",
        "base_url: http://app:hunter2@localhost:4000",
        "stop: task-0123456789abcdef0123",
    ],
)
def test_a_stand_in_or_a_name_is_no_secret(check, line):
    check(model_with(line))


def test_the_local_file_is_where_secrets_may_stand(check):
    check(local_file(nested_json("events.webhook.headers.Authorization", TOKEN)))


def test_no_other_message_or_hover_repeats_a_key_that_is_in_the_wrong_place(project):
    sample = project(spec(f"type: {KEY}\n⟨:description⟩: {KEY}"))
    assert sorted(sample.rules()) == ["invalid-value", "literal-secret", "literal-secret"]
    assert not any(KEY in finding.message for finding in sample.findings())
    assert KEY not in sample.hover()
