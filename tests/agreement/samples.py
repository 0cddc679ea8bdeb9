"""The workspaces of a run."""

from random import Random
from typing import NamedTuple

from environments import REPOSITORY
from text_mistakes import TEXT_MISTAKES
from ways_of_saving import WAYS_OF_SAVING, saved_as

SHARE_WITH_A_MISTAKE = 0.7
SHARE_SAVED_ANOTHER_WAY = 0.25
_SHARE_OF_THE_KINDS_OWN_MISTAKES = 0.5
_MAX_TRIES_FOR_A_MISTAKE = 20


class Sample(NamedTuple):
    """A workspace to compare. `history` names the mistake that was put in it and the way that it was saved, if any."""

    name: str
    files: dict
    history: list


def generated(kind, seed, number):
    """The generated workspace of a number. Each has a seed of its own, so that it can be run again alone."""
    random = Random(f"{seed}/{number}")
    files = kind.generate(random)
    history = []
    if random.random() < SHARE_WITH_A_MISTAKE:
        mistake = make_a_mistake(kind, random, files)
        if mistake is not None:
            history.append(mistake)
    if random.random() < SHARE_SAVED_ANOTHER_WAY:
        way = random.choice(list(WAYS_OF_SAVING))
        history.append(way)
        files = with_configs_saved_as(way, kind, files)
    return Sample(f"{seed}-{number}", files, history)


def examples(kind):
    """Yields each of a kind's examples as it is, and then saved in each other way."""
    for name in kind.examples:
        sample = from_folder(REPOSITORY / "examples" / name)
        yield sample
        for way in WAYS_OF_SAVING:
            yield Sample(f"{name}-{way}", with_configs_saved_as(way, kind, sample.files), [way])


def from_folder(folder):
    """The workspace in a folder. The run ends if it has no files."""
    files = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            name = path.relative_to(folder).as_posix()
            files[name] = path.read_bytes().decode(errors="replace")
    if not files:
        raise SystemExit(f"There are no files in {folder}.")
    return Sample(folder.resolve().name, files, [])


def make_a_mistake(kind, random, files):
    """Puts one mistake into `files`, and says which and where. None if no mistake that was tried changed anything."""
    before = dict(files)
    configs = [name for name in files if kind.is_config(name)]
    is_kinds_own = bool(kind.mistakes) and random.random() < _SHARE_OF_THE_KINDS_OWN_MISTAKES
    for _ in range(_MAX_TRIES_FOR_A_MISTAKE):
        if is_kinds_own:
            mistake = random.choice(kind.mistakes)
            mistake(random, files)
        else:
            mistake = random.choice(TEXT_MISTAKES)
            config = random.choice(configs)
            files[config] = mistake(random, files[config])
        changed = [name for name in before | files if before.get(name) != files.get(name)]
        if changed:
            return f"{mistake.__name__} in {', '.join(changed)}"
    return None


def with_configs_saved_as(way, kind, files):
    saved = dict(files)
    for name, text in files.items():
        if kind.is_config(name):
            saved[name] = saved_as(way, name, text)
    return saved
