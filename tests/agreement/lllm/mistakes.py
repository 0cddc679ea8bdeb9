"""The mistakes that are typical of LLLM packages, each made at one random place where its pattern fits."""

import re

from text_mistakes import misspelt

_YAML, _TOML, _PYTHON = (".yaml", ".yml"), (".toml",), (".py",)
_TOOL_URL = r"[\w-]+\.(?:tools|tactics|proxies):[\w/#]+"
# Each is: the files that it may hit, a pattern, and what may be put in its place.
_REWRITES = {
    "base_as_a_file": (_YAML, r"^base: (\S+)$", r"base: \1.yaml", r"base: ./\1", r"base: configs/\1", r"base: [\1]"),
    "base_as_section": (_YAML, r"^base: (?:\S+:)?", "base: configs:"),
    "url_loses_its_package": (_YAML, r"(?<=[ '\[])[\w.-]+:(?=[\w])(?!8b|00)", ""),
    "url_loses_its_section": (_YAML, r"\.(?:tools|tactics|proxies|prompts|configs):", ":"),
    "url_in_another_section": (_YAML, r"\.(?:tools|tactics|proxies|prompts):", ".tools:", ".tactics:", ".tool:"),
    "key_loses_its_file": (_YAML, r"(?<=[ :])(?:system|desk|web|sums|experiments|v1)/", ""),
    "package_by_its_folder": (_YAML, r"\b(?:house|search-kit)(?=[.:])", "house_style", "search_kit"),
    "block_left_empty": (_YAML, r"^( *)(global|model_args|agent_configs|proxy|tools):\n(?:\1 .*\n)+", r"\1\2:\n"),
    "block_deleted": (_YAML, r"^( *)(?:global|agent_configs|- name):.*\n(?:\1 .*\n)+", ""),
    "block_becomes_a_word": (
        _YAML,
        r"^( *)(proxy|context_manager):\n(?:\1 .*\n)+",
        r"\1\2: default\n",
        r"\1\2: true\n",
    ),
    "agents_as_in_the_guide": (_YAML, r"^agent_configs:", "agent_group_configs:"),
    "agents_as_a_mapping": (_YAML, r"(?<=agent_configs:\n)  - name: (\S+)", r"  \1:"),
    "agent_name_is_no_text": (_YAML, r"- name: \S+", "- name: no", "- name: 7", "- name: [a]", "- name:"),
    "agent_renamed": (_YAML, r"- name: \S+", "- name: writer", "- name: critic"),
    "date_unquoted": (_YAML, r"cutoff_date: [^,}\n]+", "cutoff_date: 2024-06-30", "cutoff_date: June 2024"),
    "braces_in_a_prompt": (
        _YAML,
        r"system_prompt: .*\.$",
        "system_prompt: 'As {\"a\": 1}'",
        "system_prompt: Use { or {}",
    ),
    "braces_in_a_template": (_YAML, r"\{api_directory\}", "{apis}", "{api_directory"),
    "prompt_in_global": (_YAML, r"^global:\n", "global:\n  system_prompt: Be kind.\n"),
    "tools_in_global": (_YAML, r"^global:\n", "global:\n  tools: [search]\n", "global:\n  tools: ['tools:search']\n"),
    "tool_twice": (_YAML, r"^ +- \S*(?:search|fetch|clock|add|market|#\w+)\n", r"\g<0>\g<0>"),
    "tool_as_a_mapping": (_YAML, r"\.tools:", ".tools: "),
    "selector_spoilt": (_YAML, r"#\w+", "", "#", "#call", "#root", " #shorten"),
    "selector_added": (_YAML, _TOOL_URL, r"\g<0>#run"),
    "count_spoilt": (_YAML, r"(max_\w+): \d+", r"\1: '3'", r"\1: 5.0", r"\1: -1", r"\1: 128k", r"\1: 1e3", r"\1: yes"),
    "api_type_plural": (_YAML, r"api_type: \w+", r"\g<0>s"),
    "file_left_empty": (_YAML, r"(?s)\A.+", "", "# to do\n"),
    "second_document": (_YAML, r"^agent_configs:", "---\nagent_configs:"),
    "folders_for_paths": (_TOML, r"^(?:paths|packages) =", "folders ="),
    "paths_as_a_string": (_TOML, r'= \[("[^"]+")\]', r"= \1"),
    "as_and_under_swapped": (_TOML, r" (?:as|under) ", " as ", " under "),
    "section_is_no_table": (_TOML, r"^\[(\w+)\]", r"[[\1]]"),
    "dotted_package_name": (_TOML, r'^name = "', 'name = "org.'),
    "tool_without_parentheses": (_PYTHON, r"^@tool\(.*\)", "@tool"),
    "tactic_tool_without_config": (_PYTHON, r', config="default"', "", ", config=None"),
    "tactic_without_group": (_PYTHON, r"^    agent_group = .*\n", ""),
    "relative_import": (_PYTHON, r"\A", "from .helpers import shared\n"),
    "prompt_inside_a_list": (_PYTHON, r"^(\w+) = (\S+\(path=.*\))$(?!\n.*plain)", r"\1 = [\2]"),
    "lone_brace_in_python": (_PYTHON, r'prompt="', 'prompt="{ '),
}


def _rewrite(name, suffixes, pattern, *replacements):
    def slip(random, files):
        places = [
            (file, found)
            for file, text in files.items()
            if file.endswith(suffixes)
            for found in re.finditer(pattern, text, re.M)
        ]
        if places:
            file, found = random.choice(places)
            text = files[file]
            files[file] = text[: found.start()] + found.expand(random.choice(replacements)) + text[found.end() :]

    slip.__name__ = name
    return slip


def close_a_cycle(random, files):
    """The first of a chain gets, as its base, something that another file names as one."""
    bases = [base for text in files.values() for base in re.findall(r"^base: .*\n", text, re.M)]
    firsts = [file for file, text in files.items() if file.endswith(_YAML) and not text.startswith(("base:", "{"))]
    if bases and firsts:
        file = random.choice(firsts)
        files[file] = random.choice(bases) + files[file]


def misspell_in_python(random, files):
    file = random.choice([file for file in files if file.endswith(_PYTHON)])
    if names := list(re.finditer(r"""(?:path=|name ?= ?|agent_group = .)["']([\w-]+)""", files[file])):
        start, end = random.choice(names).span(1)
        files[file] = files[file][:start] + misspelt(random, files[file][start:end]) + files[file][end:]


def delete_or_rename_a_file(random, files):
    file = random.choice([file for file in files if file.endswith(_YAML + _PYTHON)])
    text, (folder, _, name) = files.pop(file), file.rpartition("/")
    if new := random.choice((None, f"_{name}", f"old/{name}", f"{name.rpartition('.')[0]}.md")):
        files[f"{folder}/{new}"] = text


SLIPS = (
    *(_rewrite(name, *rewrite) for name, rewrite in _REWRITES.items()),
    *(close_a_cycle, misspell_in_python, delete_or_rename_a_file) * 2,
)
