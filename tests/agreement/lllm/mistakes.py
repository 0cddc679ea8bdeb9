"""Mistakes that are typical of LLLM packages. Each is (random, files) -> None, and changes `files` in place."""

import re

from text_mistakes import misspell_one_of

_YAML = (".yaml", ".yml")
_TOML = (".toml",)
_PYTHON = (".py",)
# A tool's URL with its section, such as `house.tactics:review#root`.
_TOOL_URL = r"[\w-]+\.(?:tools|tactics|proxies):[\w/#]+"
# The `house:` that starts a URL. The colon of a model, as in `llama3:8b`, or of a time, as in `12:00`, is no match.
_PACKAGE_OF_URL = r"(?<=[ '\[])[\w.-]+:(?=[\w])(?!8b|00)"
# The lines that are indented further than a key, whose own indentation is group 1.
_BLOCK_BODY = r"(?:\1 .*\n)+"
# Group 1 is the `x` in `path="x"`, `name = "x"` or `agent_group = ["x"]`.
_NAME_IN_PYTHON = re.compile(r"""(?:path=|name ?= ?|agent_group = .)["']([\w-]+)""")


def close_a_cycle(random, files):
    """Gives a config that has no base the `base:` line of another config."""
    base_lines = []
    configs_without_base = []
    for file, text in files.items():
        base_lines.extend(re.findall(r"^base: .*\n", text, re.M))
        if file.endswith(_YAML) and not text.startswith(("base:", "{")):
            configs_without_base.append(file)
    if base_lines and configs_without_base:
        file = random.choice(configs_without_base)
        files[file] = random.choice(base_lines) + files[file]


def misspell_in_python(random, files):
    """Misspells the name of a prompt, tool, tactic, proxy or agent where Python gives it."""
    file = random.choice([file for file in files if file.endswith(_PYTHON)])
    spans = [match.span(1) for match in _NAME_IN_PYTHON.finditer(files[file])]
    files[file] = misspell_one_of(random, files[file], spans)


def delete_or_rename_a_file(random, files):
    """Deletes a config or a module, or gives it an underscore, another folder or another suffix."""
    file = random.choice([file for file in files if file.endswith(_YAML + _PYTHON)])
    text = files.pop(file)
    folder, _, name = file.rpartition("/")
    stem, _, _ = name.rpartition(".")
    new_name = random.choice((None, f"_{name}", f"old/{name}", f"{stem}.md"))
    if new_name is not None:
        files[f"{folder}/{new_name}"] = text


def _rewrite(name, suffixes, pattern, replacements):
    """A mistake that puts one of the replacements in place of one match, in any file with one of the suffixes."""

    def mistake(random, files):
        matches = []
        for file, text in files.items():
            if file.endswith(suffixes):
                matches.extend((file, match) for match in re.finditer(pattern, text, re.M))
        if not matches:
            return
        file, match = random.choice(matches)
        replacement = match.expand(random.choice(replacements))
        text = files[file]
        files[file] = text[: match.start()] + replacement + text[match.end() :]

    mistake.__name__ = name
    return mistake


_REWRITES = (
    _rewrite(
        "base_as_a_file",
        _YAML,
        r"^base: (\S+)$",
        [r"base: \1.yaml", r"base: ./\1", r"base: configs/\1", r"base: [\1]"],
    ),
    _rewrite("base_as_section", _YAML, r"^base: (?:\S+:)?", ["base: configs:"]),
    _rewrite("url_loses_its_package", _YAML, _PACKAGE_OF_URL, [""]),
    _rewrite("url_loses_its_section", _YAML, r"\.(?:tools|tactics|proxies|prompts|configs):", [":"]),
    _rewrite(
        "url_in_another_section", _YAML, r"\.(?:tools|tactics|proxies|prompts):", [".tools:", ".tactics:", ".tool:"]
    ),
    _rewrite("key_loses_its_file", _YAML, r"(?<=[ :])(?:system|desk|web|sums|experiments|v1)/", [""]),
    _rewrite("package_by_its_folder", _YAML, r"\b(?:house|search-kit)(?=[.:])", ["house_style", "search_kit"]),
    _rewrite(
        "block_left_empty", _YAML, rf"^( *)(global|model_args|agent_configs|proxy|tools):\n{_BLOCK_BODY}", [r"\1\2:\n"]
    ),
    _rewrite("block_deleted", _YAML, rf"^( *)(?:global|agent_configs|- name):.*\n{_BLOCK_BODY}", [""]),
    _rewrite(
        "block_becomes_a_word",
        _YAML,
        rf"^( *)(proxy|context_manager):\n{_BLOCK_BODY}",
        [r"\1\2: default\n", r"\1\2: true\n"],
    ),
    _rewrite("agents_as_in_the_guide", _YAML, r"^agent_configs:", ["agent_group_configs:"]),
    _rewrite("agents_as_a_mapping", _YAML, r"(?<=agent_configs:\n)  - name: (\S+)", [r"  \1:"]),
    _rewrite("agent_name_is_no_text", _YAML, r"- name: \S+", ["- name: no", "- name: 7", "- name: [a]", "- name:"]),
    _rewrite("agent_renamed", _YAML, r"- name: \S+", ["- name: writer", "- name: critic"]),
    _rewrite("date_unquoted", _YAML, r"cutoff_date: [^,}\n]+", ["cutoff_date: 2024-06-30", "cutoff_date: June 2024"]),
    _rewrite(
        "braces_in_a_prompt",
        _YAML,
        r"system_prompt: .*\.$",
        ["system_prompt: 'As {\"a\": 1}'", "system_prompt: Use { or {}"],
    ),
    _rewrite("braces_in_a_template", _YAML, r"\{api_directory\}", ["{apis}", "{api_directory"]),
    _rewrite("prompt_in_global", _YAML, r"^global:\n", ["global:\n  system_prompt: Be kind.\n"]),
    _rewrite(
        "tools_in_global",
        _YAML,
        r"^global:\n",
        ["global:\n  tools: [search]\n", "global:\n  tools: ['tools:search']\n"],
    ),
    _rewrite("tool_twice", _YAML, r"^ +- \S*(?:search|fetch|clock|add|market|#\w+)\n", [r"\g<0>\g<0>"]),
    _rewrite("tool_as_a_mapping", _YAML, r"\.tools:", [".tools: "]),
    _rewrite("bad_selector", _YAML, r"#\w+", ["", "#", "#call", "#root", " #shorten"]),
    _rewrite("selector_added", _YAML, _TOOL_URL, [r"\g<0>#run"]),
    _rewrite(
        "bad_count", _YAML, r"(max_\w+): \d+", [r"\1: '3'", r"\1: 5.0", r"\1: -1", r"\1: 128k", r"\1: 1e3", r"\1: yes"]
    ),
    _rewrite("api_type_plural", _YAML, r"api_type: \w+", [r"\g<0>s"]),
    _rewrite("file_left_empty", _YAML, r"(?s)\A.+", ["", "# to do\n"]),
    _rewrite("second_document", _YAML, r"^agent_configs:", ["---\nagent_configs:"]),
    _rewrite("folders_for_paths", _TOML, r"^(?:paths|packages) =", ["folders ="]),
    _rewrite("paths_as_a_string", _TOML, r'= \[("[^"]+")\]', [r"= \1"]),
    _rewrite("as_and_under_swapped", _TOML, r" (?:as|under) ", [" as ", " under "]),
    _rewrite("section_is_no_table", _TOML, r"^\[(\w+)\]", [r"[[\1]]"]),
    _rewrite("dotted_package_name", _TOML, r'^name = "', ['name = "org.']),
    _rewrite("tool_without_parentheses", _PYTHON, r"^@tool\(.*\)", ["@tool"]),
    _rewrite("tactic_tool_without_config", _PYTHON, r', config="default"', ["", ", config=None"]),
    _rewrite("tactic_without_group", _PYTHON, r"^    agent_group = .*\n", [""]),
    _rewrite("relative_import", _PYTHON, r"\A", ["from .helpers import shared\n"]),
    _rewrite("syntax_error_in_python", _PYTHON, r"\):?$", ["", "))"]),
    _rewrite("import_left_out", _PYTHON, r"\Afrom lllm.*\n", [""]),
    _rewrite("wrong_import", _PYTHON, r"\Afrom lllm\S*", ["from lllm", "from lllm.core", "from lllm.native"]),
    _rewrite("tactic_without_call", _PYTHON, r"def call\(", ["def run("]),
    _rewrite(
        "url_in_function_list",
        _PYTHON,
        r"function_list=\[clock\]",
        [f"function_list=[{url!r}]" for url in ("search", "fetch", "tools:web/fetch", "proxies:market", "review#x")],
    ),
    # Matches `lead = Prompt(path=...)`, unless the next line extends that prompt.
    _rewrite("prompt_inside_a_list", _PYTHON, r"^(\w+) = (\S+\(path=.*\))$(?!\n.*plain)", [r"\1 = [\2]"]),
    _rewrite("lone_brace_in_python", _PYTHON, r'prompt="', ['prompt="{ ']),
)

# The last three are listed twice, so that they are chosen more often.
MISTAKES = _REWRITES + (close_a_cycle, misspell_in_python, delete_or_rename_a_file) * 2
