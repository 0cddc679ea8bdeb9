"""The workspaces of a run."""

from random import Random
from typing import NamedTuple

from environments import REPOSITORY
from text_mistakes import SLIPS
from ways_of_saving import RESAVINGS, resaved

SHARE_WITH_A_SLIP = 0.7
SHARE_RESAVED = 0.25
_TRIES_FOR_A_SLIP = 20


class Sample(NamedTuple):
    name: str
    files: dict
    history: list


def generated(kind, seed, number):
    """Each has a seed of its own, so that one can be run again alone."""
    random = Random(f"{seed}/{number}")
    files, history = kind.generate(random), []
    if random.random() < SHARE_WITH_A_SLIP:
        history += _slip(kind, random, files)
    if random.random() < SHARE_RESAVED:
        history.append(resaving := random.choice(list(RESAVINGS)))
        files = _resave(kind, files, resaving)
    return Sample(f"{seed}-{number}", files, history)


def examples(kind):
    for name in kind.examples:
        sample = from_folder(REPOSITORY / "examples" / name)
        yield sample
        for resaving in RESAVINGS:
            yield Sample(f"{name}-{resaving}", _resave(kind, sample.files, resaving), [resaving])


def from_folder(folder):
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts]
    if not paths:
        raise SystemExit(f"There are no files in {folder}.")
    files = {path.relative_to(folder).as_posix(): path.read_bytes().decode(errors="replace") for path in paths}
    return Sample(folder.resolve().name, files, [])


def _slip(kind, random, files):
    before, configs = dict(files), [name for name in files if kind.is_config(name)]
    is_own = bool(kind.slips) and random.random() < 0.5
    for _ in range(_TRIES_FOR_A_SLIP):
        slip = random.choice(kind.slips if is_own else SLIPS)
        if is_own:
            slip(random, files)
        else:
            name = random.choice(configs)
            files[name] = slip(random, files[name])
        if changed := [name for name in {**before, **files} if before.get(name) != files.get(name)]:
            return [f"{slip.__name__} in {', '.join(changed)}"]
    return []


def _resave(kind, files, resaving):
    return {name: resaved(resaving, name, text) if kind.is_config(name) else text for name, text in files.items()}
