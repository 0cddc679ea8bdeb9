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
git config user.name Test
git config user.email test@example.com
export PRE_COMMIT_HOME="$scratch/hooks"
../tools/bin/pre-commit install
git add .
git commit --quiet --message 'Add the example'

# Commits what is staged, which the hook must refuse with a finding of the given rule.
expect_refusal() {
    if git commit --quiet --message 'Break the spec' > ../hook.log 2>&1; then
        echo "The hook let a commit through that has $1." >&2
        exit 1
    fi
    grep "$1" ../hook.log
    git reset --quiet --hard
}

# Only Python changes.
echo 'async def renamed(): ...' > shop.py
git add shop.py
expect_refusal unknown-python-name

# A file is deleted, and nothing else. It may even stay on disk.
git rm --quiet skills/refunds/SKILL.md
expect_refusal missing-skill-folder
git rm --quiet --cached skills/refunds/SKILL.md
expect_refusal missing-skill-folder

# A broken file that git does not track holds up no commit, until it is added.
mkdir draft
echo 'agents: [' > draft/orx.yaml
echo '# A comment.' >> orx.yaml
git commit --quiet --all --message 'Add a comment'
git add draft
expect_refusal syntax-error
