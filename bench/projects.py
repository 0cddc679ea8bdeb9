"""Projects of many files, which the benchmark starts in and checks."""

from itertools import cycle

_BASE_CHAIN_LENGTH = 5
_FILES_PER_FOLDER = 100
_PYTHON_FUNCTION = '''

def {name}(values, scale=1.0):
    """The scaled length of a vector."""
    total = sum(value * value for value in values)
    if total == 0:
        return 0.0
    return scale * math.sqrt(total)
'''


def write_lllm_package(root, config_count):
    """Write a package of configs in base chains, with a prompt module for each. Returns the last config's path."""
    (root / "configs").mkdir()
    (root / "prompts").mkdir()
    (root / "lllm.toml").write_text('[package]\nname = "bench"\n')
    (root / "configs/default.yaml").write_text("global:\n  model_name: gpt-4o\n  max_llm_recall: 1\n")
    for number in range(config_count):
        (root / f"prompts/p{number}.py").write_text(
            f'from lllm.runtimes.native import Prompt\n\nsystem = Prompt(path="system", prompt="Task {number}")\n'
        )
        starts_chain = number % _BASE_CHAIN_LENGTH == 0
        base = "default" if starts_chain else f"c{number - 1}"
        (root / f"configs/c{number}.yaml").write_text(
            f"base: {base}\n"
            "agent_configs:\n"
            "  - name: worker\n"
            f"    system_prompt_path: p{number}/system\n"
            "    model_args:\n"
            f"      seed: {number}\n"
        )
    return root / f"configs/c{config_count - 1}.yaml"


def write_python_modules(folder, count):
    """Write that many modules of about 4 KB, which have nothing to do with any framework."""
    for number in range(count):
        package = folder / f"package{number // _FILES_PER_FOLDER}"
        package.mkdir(parents=True, exist_ok=True)
        functions = [_PYTHON_FUNCTION.format(name=f"step_{number}_{index}") for index in range(20)]
        (package / f"module{number}.py").write_text("import math\n" + "".join(functions))


def write_unrelated_files(root, count):
    """Write that many empty Python files, half in a virtual environment and half in node_modules."""
    parents = cycle(["env/lib", "node_modules"])
    for number in range(count // _FILES_PER_FOLDER):
        folder = root / next(parents) / f"package{number}"
        folder.mkdir(parents=True)
        for index in range(_FILES_PER_FOLDER):
            (folder / f"module{index}.py").touch()
    (root / "env/pyvenv.cfg").touch()
