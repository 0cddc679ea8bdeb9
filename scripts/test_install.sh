#!/bin/sh
# Installs the last commit outside the checkout in each way that users do, and tries each result.
# Run by `make test-install`, with the development environment's Python as the argument.
set -eu
repository=$(pwd)
python=$repository/$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone --quiet "$repository" clone

# With pip, from a wheel and from a Git URL.
"$python" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir wheels ./clone
for source in "$scratch"/wheels/*.whl "git+file://$scratch/clone"; do
    "$python" -m venv --clear installed
    installed/bin/pip install --quiet --disable-pip-version-check "$source"
    "$python" "$repository/tests/install/try_command.py" "$scratch/installed/bin/agent-config-ls" clone/examples
done

# As a pre-commit hook, in a copy of an example.
"$python" -m venv tools
tools/bin/pip install --quiet --disable-pip-version-check 'pre-commit>=4,<5'
cp -R clone/examples/orx project
cd project
git init --quiet
cat > .pre-commit-config.yaml <<END
repos:
  - repo: $scratch/clone
    rev: $(git -C ../clone rev-parse HEAD)
    hooks:
      - id: agent-config-ls
END
git add .
export PRE_COMMIT_HOME="$scratch/hooks"
../tools/bin/pre-commit run --all-files

# The hook must also run when only Python changes, and see that the spec's function is gone.
echo 'async def renamed(): ...' > shop.py
if ../tools/bin/pre-commit run --files shop.py > ../hook.log; then
    echo 'The hook passed a spec whose Python is gone.' >&2
    exit 1
fi
grep 'unknown-python-name' ../hook.log
