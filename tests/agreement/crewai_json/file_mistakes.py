"""Mistakes in the text or the place of a file. Each is (random, files) -> None. A few are harmless."""

import posixpath
import re

from text_mistakes import misspelt

# A line that has a key and its whole value, without the comma: `"verbose": true`.
_ENTRY = re.compile(r'^ +"[\w-]+": [^\n]*[^,{\[\n](?=,?$)', re.M)
_KEY = re.compile(r'^ +("(\w+)"):', re.M)
_COMMA = re.compile(r",$", re.M)
_LINE_START = re.compile(r"^", re.M)


def break_the_definition(random, files):
    """Makes `definition` name no file of the project, or gives it another type."""
    plan = files.plan
    if plan.definition is None:
        return
    stem, suffix = posixpath.splitext(plan.crew_file)
    other_suffix = {".json": ".jsonc", ".jsonc": ".json"}[suffix]
    paths = (
        misspelt(random, stem) + suffix,
        stem + other_suffix,
        stem,
        plan.beside_the_crew("agents"),
        f"/{plan.crew_file}",
        f"~/{plan.crew_file}",
        f"../{plan.crew_file}",
        f"C:/{plan.crew_file}",
        "",
        f" {plan.crew_file} ",
    )
    values = [f'"{path}"' for path in paths] + ["7", "true", f'["{plan.crew_file}"]']
    plan.definition = random.choice(values)
    files.write()


def change_a_comma(random, files):
    """Drops or doubles the comma at the end of a line, or writes a semicolon."""
    replacement = random.choice(("", "", "", ",,", ";"))
    _replace_one(random, files, _COMMA, lambda _: replacement)


def uncomment_a_line(random, files):
    """Puts a key below another, whose comma is forgotten."""
    _replace_one(random, files, _ENTRY, lambda entry: f'{entry[0]}\n  "verbose": true')


def quote_a_key_wrongly(random, files):
    """Writes a key in single quotes, in typographic quotes or in none."""
    form = random.choice(("'{}'", "“{}”", "{}"))
    _replace_one(random, files, _KEY, lambda key: key[0].replace(key[1], form.format(key[2])))


def write_a_value_that_is_not_json(random, files):
    """Writes a value as Python or JSON5 would."""
    value = random.choice(("True", "None", "'text'", "0x10", "+3", ".5", "07", '"two\nlines"', '"a\tb"', r'"C:\data"'))
    _replace_one(random, files, _ENTRY, lambda entry: f"{entry[0].partition(': ')[0]}: {value}")


def add_a_comment(random, files):
    """Adds a line with a comment, which may be of a sort that JSONC lacks, left open, or nested."""
    comments = ("# A note.", "/* A note.", "/* A /* nested */ note. */", "/ A note.", "*/", "/**/", "/// A note.")
    comment = random.choice(comments)
    _replace_one(random, files, _LINE_START, lambda _: f"{comment}\n")


def comment_at_the_end_of_a_line(random, files):
    """Puts a comment before or after a comma. A `//` before it hides the comma."""
    replacement = random.choice((", // A note.", " /* A note. */,", " // A note.,", ", /* A note. */"))
    _replace_one(random, files, _COMMA, lambda _: replacement)


def repeat_a_key(random, files):
    """Writes a key twice, once with a value that may be wrong. The later one wins."""
    value = random.choice(("null", "7", '"text"', "[]"))
    order = random.choice(("{other},\n{entry}", "{entry},\n{other}"))

    def repeated(entry):
        return order.format(entry=entry[0], other=f"{entry[0].partition(': ')[0]}: {value}")

    _replace_one(random, files, _ENTRY, repeated)


def replace_a_whole_file(random, files):
    """Leaves a file empty, cut short or doubled, or with no object at its top."""
    file = _file_that_is_read(random, files)
    text = files[file]
    files[file] = random.choice(("", "// To do.\n", "null\n", "{}\n", f"[{text}]", text * 2, text.rstrip()[:-1]))


def move_an_agent_file(random, files):
    """Moves an agent's file to where CrewAI does not look, or gives it another suffix."""
    plan = files.plan
    name = random.choice(list(plan.agents))
    paths = (f"{name}.jsonc", f"agent/{name}.jsonc", f"agents/old/{name}.jsonc", f"agents/{name}.json5")
    path = random.choice((*paths, f"agents/{name}.json", f"agents/{name.upper()}.jsonc"))
    files[plan.beside_the_crew(path)] = files.pop(plan.agent_file(name))


def _file_that_is_read(random, files):
    plan = files.plan
    agent_file = plan.agent_file(random.choice(list(plan.agents)))
    return random.choice((plan.crew_file, agent_file))


def _replace_one(random, files, pattern, replacement_for):
    """Replaces one match of the pattern, in the crew's file or an agent's, with `replacement_for(match)`."""
    file = _file_that_is_read(random, files)
    text = files[file]
    matches = list(pattern.finditer(text))
    if not matches:
        return
    match = random.choice(matches)
    files[file] = text[: match.start()] + replacement_for(match) + text[match.end() :]


FILE_MISTAKES = (
    break_the_definition,
    break_the_definition,
    change_a_comma,
    uncomment_a_line,
    quote_a_key_wrongly,
    write_a_value_that_is_not_json,
    add_a_comment,
    comment_at_the_end_of_a_line,
    repeat_a_key,
    replace_a_whole_file,
    move_an_agent_file,
)
