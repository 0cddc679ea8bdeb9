"""Text that does not say what it looks like, in every framework and language."""

import re

import pytest

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import HINT
from support.crewai import blog
from support.json_crew import crew, task
from support.little_loops import config_file, local_file, loop_file
from support.lllm import config
from support.marked import parse
from support.orx import spec

NBSP = "\u00a0"
ZWSP = "\u200b"
MANIFEST = '-- lllm.toml --\n[package]\nname = "desk"\n'
_WRONG_OR_FIXED = re.compile(r"«(?P<wrong>.*?)¦(?P<fixed>.*?)»", re.S)


def lllm(agent):
    """An LLLM package with one config, whose agent has these lines too."""
    return f"{MANIFEST}-- configs/a.yaml --\nagent_configs:\n  - name: a\n    {agent}\n"


def crew_task(lines):
    """A classic crew whose task has these lines."""
    return blog(tasks=f"draft:\n  {lines}")


@pytest.fixture
def slip(check, project):
    """Asserts that text with `«wrong¦fixed»` parts has the one marked finding, whose first fix gives a clean file."""

    def check_slip(text, *phrases):
        wrong = _WRONG_OR_FIXED.sub(r"\g<wrong>", text)
        fixed = _WRONG_OR_FIXED.sub(r"\g<fixed>", text)
        message = check(wrong).message()
        assert [phrase for phrase in phrases if phrase not in message] == [], message
        for crlf in (False, True):
            sample = project(wrong, crlf=crlf)
            (mark,) = sample.marks
            first_fix, *_ = sample.actions(mark.name).values()
            assert sample.texts_after(first_fix.edits) == {mark.file: parse(fixed, crlf).files[mark.file]}
        assert project(parse(fixed).files).rules() == []

    return check_slip


def cut(rest):
    return f"⟨warning/text-cut-by-comment:{rest}⟩"


@pytest.mark.parametrize(
    ("kept", "rest"),
    [
        ("Read ticket", "#42 and say who should fix it"),
        ("Post the summary to", "#support"),
        ("Watch", "#support and answer"),
        ("Write posts", "#AI #ML"),
        ("Count the", "# of open items."),
        ("Start each heading with", "## and a space"),
        ("Look at order", "# 17 first"),
        ("Use the colour", "#ff0000"),
        ("Be brief (see rule", "# three)."),
        ("Lies das Ticket", "#42"),
    ],
)
def test_a_prompt_that_a_comment_cuts_short(slip, kept, rest):
    slip(spec(f'instructions: «¦"»{kept} {cut(rest)}«¦"»'), "comment", f"ends at `{kept.split()[-1]}`")


@pytest.mark.parametrize(
    "text",
    [
        lllm(f'model_name: m\n    system_prompt: «¦"»Fix bug {cut("#7")}«¦"»  # for now'),
        crew_task(
            f'description: «Write\n    about¦"Write about» {cut("#1")}«¦"»\n  expected_output: A\n  agent: writer'
        ),
        loop_file(f"action: «¦'»git commit -m \"Fix {cut('#42' + chr(34))}«¦'»\nnext: done"),
        loop_file(f"action: «¦'»gh issue view «¦\\»{cut('#42')}«¦'»\nnext: done"),
        loop_file(f'action: «¦"»/ll:manage-issue fix {cut("#42")}«¦"»\nnext: done'),
        loop_file(top_level=f'context:\n  goal: «¦"»Fix issue {cut("#42")}«¦"»'),
        local_file(f"project:\n  test_cmd: «¦'»pytest -k \"bug {cut('#4' + chr(34))}«¦'»"),
        spec(f'instructions: «¦"»{cut("#1 rule is brevity")}«¦"»'),
    ],
)
def test_every_framework_s_prompts_and_commands_can_be_cut_short(slip, text):
    slip(text, "comment")


def test_a_comment_inside_a_text_of_several_lines(slip):
    text = spec("instructions: «¦>-\n  »Read ticket ⟨error/syntax-error:#42 and⟩\n  say who should fix it")
    slip(text, "starts a comment")


@pytest.mark.parametrize(
    "line",
    [
        "instructions: Be brief. #42 asked for this",
        "instructions: Be brief  #42 asked for this",
        "instructions: Be brief # the customer asked for this",
        "instructions: Be brief #This is the prompt",
        "instructions: Say who to write to # TODO",
        "instructions: Help #optional",
        "instructions: Use the #todo say which",
        "instructions: Don't guess # it's important",
        "instructions: 请简短回答。 #1",
        "max_iterations: 3 #5 was too many",
        "output_key: #later",
    ],
)
def test_a_comment_that_is_meant_as_one(check, line):
    check(spec(line))


def test_a_comment_after_a_command(check):
    check(loop_file("action: pytest -q #fast and quiet\nnext: done"))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (spec("instructions: >\n  Help.\n«  ¦»⟨warning/key-inside-text:tools:⟩\n«  ¦»  - builtin: shell"), "`tools`"),
        (
            spec("instructions: |\n  Help.\n\n«  ¦»⟨warning/key-inside-text:output_key: a⟩\n«  ¦»max_iterations: 3"),
            "`output_key` and `max_iterations` are",
        ),
        (
            lllm("model_name: m\n    system_prompt: |\n      A\n    «  ¦»⟨warning/key-inside-text:api_type: response⟩"),
            "`api_type` is indented like",
        ),
        (lllm("system_prompt: |\n      Help.\n    «  ¦»⟨error/missing-model:model_name: m⟩"), "indented like"),
        (
            crew_task(
                "agent: writer\n  description: >\n    Write.\n  «  ¦»⟨error/missing-key:expected_output: A note⟩"
            ),
            "indented like the text of `description`",
        ),
        (
            loop_file(
                "on_yes: done\non_partial: run\non_error: done\naction: make\n"
                "evaluate:\n  type: llm_structured\n  prompt: |\n    Done? Quote the output.\n"
                "«    ¦»⟨warning/unrouted-verdict:on_no: run⟩"
            ),
            "Line it up with `on_yes`",
        ),
    ],
)
def test_keys_that_the_text_above_swallows(slip, text, phrase):
    slip(text, phrase)


@pytest.mark.parametrize("text", ["Help.\n«    ¦»", "Help with:\n  - orders\n«  ¦»"])
def test_a_swallowed_key_may_be_deeper_than_the_text_or_follow_a_list(slip, text):
    slip(spec(f"instructions: |\n  {text}⟨warning/key-inside-text:output_key: a⟩"))


@pytest.mark.parametrize(
    "last_lines",
    [
        "Answer in this form:\n  description: one line",
        "Answer.\n  description: <one line>",
        "Answer.\n  verdict: yes\n  description: why",
        "Answer.\n  tools: whichever help",
        "Answer.\n  - title\n    description: why",
        "Answer.\n  type: json",
        "Answer.\n  url: https://example.com",
        "Answer.\n  output_key: a\n  That is all.",
        "Answer.\n  instructions: be brief",
    ],
)
def test_a_prompt_may_end_in_lines_that_only_look_like_keys(check, last_lines):
    check(spec(f"instructions: |\n  {last_lines}"))


def test_a_task_may_end_in_its_inputs(check):
    check(crew_task("agent: writer\n  expected_output: A\n  description: >\n    Write.\n    context: {context}"))


@pytest.mark.parametrize(
    "lines",
    [
        "  a:\n    instructions: Help.\n   «¦ »⟨error/syntax-error:description: Helps⟩\n    max_iterations: 3",
        "  a:\n   «¦ »⟨error/syntax-error:instructions: Help.⟩\n    description: Helps",
        "  a:\n    instructions: Help.\n    «  ¦»⟨error/syntax-error:description: Helps⟩",
        "  a:\n    instructions: |\n      Help.\n    « ¦»⟨error/syntax-error:description: Helps⟩",
        "  a:\n    instructions: Help.\n «¦ »⟨error/syntax-error:b:⟩\n    instructions: Help.",
        "  a:\n    instructions: Help.\n  « ¦»⟨error/syntax-error:b:⟩\n    instructions: Help.",
        "  a:\n    tools:\n      - builtin: shell\n     «¦ »⟨error/syntax-error:- builtin: sleep⟩",
    ],
)
def test_a_line_that_is_indented_by_a_space_or_two_too_few_or_many(slip, lines):
    slip(f"-- orx.yaml --\nmain_agent: a\nagents:\n{lines}\n", "is indented by", "Indent it by")


def test_a_key_of_a_list_item_that_is_one_space_short(slip):
    slip(lllm("model_name: m\n   «¦ »⟨error/syntax-error:system_prompt: Help.⟩"), "Indent it by 4 spaces")


def test_a_sentence_with_a_colon_is_not_taken_for_a_key(project):
    assert "Quote the value" in project(spec("instructions: Help.\n  Note: be brief")).message()


@pytest.mark.parametrize(
    "text",
    [
        spec("⟨error/syntax-error:max_iterations:«¦ »3⟩\ninstructions: Help."),
        spec("instructions: Help.\n⟨error/syntax-error:max_iterations:«¦ »3⟩"),
        spec("⟨error/wrong-type:max_iterations:«¦ »3⟩"),
        spec("model: {provider: openai, name: m, ⟨warning/missing-space:top_p:«¦ »0.5⟩}"),
        spec("tools:\n  - ⟨error/unknown-tool:builtin:«¦ »shell⟩"),
        spec("tools:\n  - builtin: sleep\n  ⟨error/syntax-error:-«¦ »builtin: shell⟩"),
        lllm("model_name: m\n    system_prompt: A\n    model_args: {⟨warning/missing-space:temperature:«¦ »0⟩}"),
        loop_file("action: make\n⟨error/syntax-error:next:«¦ »done⟩"),
    ],
)
def test_no_space_after_a_colon_or_a_dash(slip, text):
    slip(text, "space is missing after")


def test_a_colon_inside_a_name_is_meant(check):
    check(spec("model:\n  provider: ollama\n  name:\n    llama3:8b"))
    check(loop_file("action: /ll:check-code\nnext: done", top_level="labels:\n  - team:core"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (spec(f"model: {{provider: openai, name: ⟨warning/lookalike-character:gpt-99«{ZWSP}¦»⟩}}"), "U+200B"),
        (spec("model: {provider: openai, name: ⟨warning/lookalike-character:gpt«\u2011¦-»4o⟩}"), "U+2011"),
        (spec(f"output_key: ⟨warning/lookalike-character:topic«{NBSP}¦»⟩"), "no-break space"),
        (spec(f"type: ⟨error/invalid-value:react«{ZWSP}¦»⟩"), "zero width space"),
        (spec("⟨warning/unknown-key:«\ufeff¦»instructions⟩: Help."), "U+FEFF"),
        (spec("⟨warning/unknown-key:«“instructions”¦instructions»⟩: Help."), "curly quotes"),
        (spec("max_iterations: ⟨error/wrong-type:«“3”¦3»⟩"), "curly quotes"),
        (lllm("system_prompt: A\n    model_name: ⟨warning/lookalike-character:«‘m’¦m»⟩"), "U+2018"),
        (
            lllm(
                "system_prompt: A\n    model_name: m\n"
                f"    model_args: {{top_p: ⟨warning/lookalike-character:0.5«{ZWSP}¦»⟩}}"
            ),
            "not as `0.5`",
        ),
        (loop_file("next: ⟨error/unknown-state:do«\u00ad¦»ne⟩"), "soft hyphen"),
        (crew_task(f"description: A\n  expected_output: B\n  agent: ⟨error/unknown-agent:writer«{ZWSP}¦»⟩"), "U+200B"),
        (crew(task(agent=f'"⟨error/unknown-agent:«{ZWSP}¦»writer⟩"')), "U+200B"),
        (crew(writer=f'"llm": "⟨warning/lookalike-character:gpt-99«{NBSP}¦»⟩"'), "U+00A0"),
        (f'-- lllm.toml --\n[package]\nname = "⟨warning/lookalike-character:desk«{ZWSP}¦»⟩"\n', "U+200B"),
        (config_file(f'{{"project": {{⟨warning/unknown-key:"test_cmd«{ZWSP}¦»"⟩: "pytest"}}}}'), "U+200B"),
    ],
)
def test_a_lookalike_in_a_name(slip, text, name):
    slip(text, name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (loop_file('action: git commit -m «⟨warning/lookalike-character:“⟩a b”¦"a b"»\nnext: done'), "curly quote"),
        (loop_file("action: «⟨warning/lookalike-character:“⟩make all”¦make all»\nnext: done"), "curly quote"),
        (loop_file(f"action: make«⟨warning/lookalike-character:{NBSP}⟩¦»\nnext: done"), "no-break space"),
        (loop_file("action: |\n  pytest «⟨warning/lookalike-character:\u2013⟩¦--»verbose\nnext: done"), "en dash"),
        (config_file(f'{{"project": {{"test_cmd": "pytest«⟨warning/lookalike-character:{NBSP}⟩¦ »-q"}}}}'), "U+00A0"),
    ],
)
def test_a_lookalike_in_a_command(slip, text, name):
    slip(text, name, "shell")


def test_lookalikes_are_fine_in_prose_and_in_a_command_s_own_quotes(check):
    prose = f"“Say{NBSP}it’s done” \u2014{ZWSP}twice"
    check(spec(f"instructions: {prose}\ndescription: |\n  {NBSP}{NBSP}{prose}"))
    check(crew(writer=f'"guardrail": "{prose}"'))
    check(loop_file(f"action_type: prompt\naction: {prose}\nnext: done"))
    check(loop_file(f'action: |\n  echo "{prose}" it’s  # {prose}\n  cat <<END\n  {prose}\n  END\nnext: done'))
    check(config_file(f'{{"project": {{"name": "{prose}"}}}}'))


def test_the_joiners_of_other_scripts_are_part_of_a_name(check):
    check(spec("output_key: نامه\u200cها"))


def odd(rule="error/syntax-error", character=NBSP, plain=" "):
    return f"«⟨{rule}:{character}⟩¦{plain}»"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            f"-- orx.yaml --\nmain_agent: a\nagents:\n{odd(character=NBSP * 2, plain='  ')}a:\n"
            f"«{NBSP} {NBSP} ¦    »instructions: |\n«{NBSP * 6}¦      »Say{NBSP}it.\n«{NBSP * 6}¦      »{NBSP}Twice.\n",
            "no-break space (U+00A0)",
        ),
        (spec(f"instructions: Help.\nmax_iterations:{odd()}3"), "U+00A0"),
        (spec(f"⟨error/wrong-type:max_iterations:«{NBSP}¦ »3⟩"), "U+00A0"),
        (spec() + f"«⟨warning/unknown-key:{ZWSP}    description⟩¦    description»: A\n", "zero width space"),
        (spec() + odd() + "# A note\n", "U+00A0"),
        (spec("instructions: Help.\nmax_iterations" + odd(character="\uff1a", plain=": ") + "3"), "fullwidth colon"),
        (spec("instructions: " + odd(character="“", plain='"') + 'Rule one: be brief«”¦"»'), "curly quote (U+201C)"),
        (spec('instructions: "Be brief' + odd(character="”", plain='"') + "\ndescription: A"), "U+201D"),
        (config_file(f'{{\n{odd()}«{NBSP}¦ »"project": {{"name": "a{NBSP}b"}}\n}}'), "2 such characters"),
        (config_file("{" + odd(character="“", plain='"') + 'project«”¦"»: {"name": «“¦"»a “b”, c«”¦"»}}'), "curly"),
        (config_file('{"project": {"name": "a' + odd(character="”", plain='"') + ', "src_dir": "."}}'), "U+201D"),
        (crew(keys='"verbose":' + odd(character=ZWSP, plain="") + " true /* “a” */"), "invisible zero width space"),
        (f'-- lllm.toml --\n[package]\nname{odd()}= "desk"  # a{NBSP}b\n', "U+00A0"),
        ("-- lllm.toml --\n[package]\nname = " + odd(character="“", plain='"') + 'desk«”¦"»\n', "curly quote"),
        ("-- lllm.toml --\n[package]\nname = " + odd(character="‘", plain="'") + "desk«’¦'»\n", "curly quote"),
    ],
)
def test_a_lookalike_where_the_language_wants_its_own_character(slip, text, name):
    slip(text, name)


@pytest.mark.parametrize(
    "text",
    [
        "-- orx.yaml --\nmain_agent: a\nagents:\n  a:\n    tools: []\n«⟨error/syntax-error:\t⟩¦    »description: A\n",
        "-- orx.yaml --\nmain_agent: a\nagents:\n«⟨error/syntax-error:\t⟩¦  »a:\n    tools: []\n    description: A\n",
        "-- orx.yaml --\nmain_agent: a\nagents:\n«⟨error/syntax-error:\t⟩¦  »a:\n«\t\t¦    »instructions: |\n"
        "«\t\t\t¦      »A\n«\t\t\t¦      »\tB\n",
        spec("instructions: |\n  Help.") + "«⟨error/syntax-error:\t⟩¦    »description: A\n",
        lllm("model_name: m\n«⟨error/syntax-error:\t⟩¦    »system_prompt: Help.\n    model_args: {}"),
    ],
)
def test_a_tab_as_indentation(slip, text):
    slip(text, "tab")


def fenced(text, file, language, before="", after=""):
    """Marked text in which one file is inside a code fence."""
    files = parse(text).files
    files[file] = f"«{before}⟨error/syntax-error:```{language}⟩\n¦»{files[file]}«```\n{after}¦»"
    return "".join(f"-- {name} --\n{content}" for name, content in files.items())


SAMPLES = [
    (spec(), "orx.yaml", "yaml"),
    (lllm("model_name: m\n    system_prompt: A"), "configs/a.yaml", ""),
    (lllm("model_name: m\n    system_prompt: A"), "lllm.toml", "toml"),
    (loop_file(), ".loops/main.yaml", "yml"),
    (config_file('{"project": {"name": "a"}}'), ".ll/ll-config.json", "json"),
    (blog(), "config/agents.yaml", "yaml"),
    (blog(), "config/tasks.yaml", "yaml"),
    (crew(), "crew.jsonc", "jsonc"),
    (crew(), "agents/writer.jsonc", "json"),
]


@pytest.mark.parametrize(("text", "file", "language"), SAMPLES)
def test_a_file_that_is_pasted_with_its_code_fence(slip, text, file, language):
    slip(fenced(text, file, language), "code fence")
    slip(fenced(text, file, language, "Sure! Here is the file:\n\n", "\nAnything else?\n"), "the text around it")


def test_a_fenced_part_of_a_file_loses_only_its_fence(slip):
    slip(spec(top_level="«⟨error/syntax-error:```yaml⟩\n¦»version: '1'\n«```\n¦»"), "code fence")
    slip(spec("tools: []") + "«⟨error/syntax-error:    ```⟩\n¦»    description: A\n«    ```\n¦»", "code fence")


def test_a_fence_in_a_prompt_is_not_blamed_for_another_error(project):
    assert "Quote the value" in project(spec("instructions: |\n  ```\n  a\n  ```\ndescription: A: b")).message()
    manifest = f'{MANIFEST}description = """\n```\na\n```\n"""\nversion = one\n'
    assert "not valid TOML" in project(manifest).message()


@pytest.mark.parametrize(("text", "file", "language"), SAMPLES)
def test_the_markers_of_a_merge_conflict(project, text, file, language):
    files = parse(text).files
    *first_lines, last_line = files[file].splitlines(keepends=True)
    conflict = f"<<<<<<< HEAD\n{last_line}||||||| base\n=======\n{last_line}>>>>>>> feature\n"
    sample = project(files | {file: "".join(first_lines) + conflict})
    (finding,) = [finding for finding in sample.findings() if finding.severity < HINT]
    assert (sample.name(finding.span.path), finding.span.text) == (file, "<<<<<<< HEAD")
    assert "merge conflict" in finding.message


def test_only_the_front_matter_of_the_local_file_can_have_a_conflict_or_a_fence(project):
    notes = "```sh\nmake\n```\n<<<<<<< a\n"
    assert "Quote the value" in project(local_file("project:\n  name: a: b") + notes).message()
    assert "merge conflict" in project(local_file("<<<<<<< a\nproject: {}\n=======\n>>>>>>> b")).message()


def test_the_local_file_gets_the_same_causes_and_fixes(slip, project):
    slip(local_file(f"project:\n{odd('warning/dropped-overrides', NBSP * 2, '  ')}name: a\n  src_dir: ."), "U+00A0")
    assert "code fence" in project({".ll/ll.local.md": "```md\n---\nproject: {}\n---\n```\n"}).message()


def test_a_child_names_the_same_cause_in_a_dependency_s_base(project):
    fenced_base = "-- packages/tool_kit/configs/theirs.yaml --\n```\nglobal: {}\n```\n"
    (finding,) = project(config("base: K:theirs", fenced_base)).findings("configs/default.yaml")
    assert "code fence" in finding.message


def test_show_names_the_same_cause(project):
    sample = project(parse(_WRONG_OR_FIXED.sub(r"\g<wrong>", fenced(spec(), "orx.yaml", "yaml"))).files)
    with pytest.raises(Unavailable, match="code fence"):
        sample.effective("orx.yaml")


@pytest.mark.parametrize(
    "text",
    [
        spec("model:\n  provider: openai\n  name: «⟨warning/trailing-newline:|⟩\n    ¦»gpt-99"),
        spec("output_key: «⟨warning/trailing-newline:>⟩\n  ¦»topic"),
        spec("type: «⟨error/invalid-value:>⟩\n  ¦»react"),
        loop_file("next: b", other_states="  b:\n    next: «>\n⟨error/unknown-state:      done⟩¦done»\n"),
        loop_file("action: make\ncapture: «⟨warning/trailing-newline:>⟩\n  ¦»built\nnext: done"),
        crew_task("description: A\n  expected_output: B\n  agent: «>\n⟨error/unknown-agent:    writer⟩¦writer»"),
        crew(writer='"llm": ⟨warning/trailing-newline:"gpt-99«\\n¦»"⟩'),
    ],
)
def test_a_line_break_at_the_end_of_a_name(slip, text):
    slip(text, "line break")


def test_a_line_break_is_fine_in_a_prompt_or_a_command_of_one_word(check):
    check(spec("instructions: >\n  Help\noutput_key: >-\n  topic"))
    check(loop_file("action: |\n  make\nnext: done"))


def test_the_value_of_an_unknown_key_gets_no_second_finding(check):
    check(blog(agents="writer:\n  role: A\n  goal: B\n  backstory: C\n  ⟨warning/unknown-key:model⟩: >\n    gpt-99"))


def test_a_slip_in_an_anchor_is_reported_and_fixed_once(slip):
    agents = f"output_key: &key ⟨warning/lookalike-character:a«{ZWSP}¦»⟩\ntools: [{{agent: b}}]"
    slip(spec(agents, top_level="  b: {output_key: *key}\n"))


def test_an_anchor_under_a_key_of_its_own_has_the_role_of_its_use(slip):
    shared = f"x-key: &key ⟨warning/lookalike-character:a«{ZWSP}¦»⟩\nx-note: a{ZWSP}\n"
    slip(spec("output_key: *key").replace("main_agent", f"{shared}main_agent"))


def test_a_slip_follows_the_edits_of_an_open_file(project):
    sample = project(spec())
    before = sample.files["orx.yaml"]
    for text, rules in [
        (before, []),
        (before.replace("Help.", "Help with #4"), ["text-cut-by-comment"]),
        ("version: '1'\n" + before.replace("Help.", "Help with #4"), ["text-cut-by-comment"]),
        ("version: '1'\n" + before.replace("Help.", "Help with  #4"), []),
    ]:
        sample.workspace.edit(sample.root / "orx.yaml", text)
        assert sample.rules() == rules
        assert all(finding.span.text == "#4" for finding in sample.findings())


@pytest.mark.parametrize("folder", ["{{cookiecutter.name}}", "{{ project_slug }}/src", "{% if bot %}bot{% endif %}"])
@pytest.mark.parametrize("text", [text for text, _, _ in SAMPLES])
def test_a_project_template_gets_no_findings(project, folder, text):
    files = {f"{folder}/{name}": "{% if a %}\n" + content for name, content in parse(text).files.items()}
    assert project(files).findings() == []


def test_a_template_is_known_by_its_variables_too(check):
    check("-- template/orx.yaml --\nmain_agent: {{ cookiecutter.agent }}\n")
