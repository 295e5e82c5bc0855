#!/usr/bin/env bash
# Installs Turnkeeper as a user would, from a wheel and from a git URL, and runs it elsewhere.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset DISCORD_TOKEN DATABASE_URL

"$checkout/.venv/bin/python" -m venv env
pip() { env/bin/python -m pip --quiet --disable-pip-version-check "$@"; }

try_it() {
    rm -rf turnkeeper.db* maps
    env/bin/turnkeeper doctor --offline
    env/bin/turnkeeper commands --json >/dev/null
    for script in "$checkout"/docs/examples/*-script.txt; do
        game=$(basename "$script" -script.txt)
        seed=$(sed -n 's/.*--seed //p' "$script")
        env/bin/turnkeeper play "$game" --script "$script" --seed "$seed" --out "maps/$game" >played
        grep -v '^\[maps/' played | diff - "${script/-script.txt/-transcript.txt}"
        test -s "maps/$game/0001.png"
    done
    env/bin/python -c '
from importlib.resources import files
from engine.core.rulebook import rulebook
from engine.games import GAMES
assert all(rulebook(game).sections for game in GAMES)
assert files("console.sandbox").joinpath("page.html").is_file()'
}

pip wheel --no-deps --wheel-dir wheels "$checkout"
pip install wheels/*.whl
try_it
pip uninstall --yes turnkeeper
pip install "git+file://$checkout"
try_it
echo "Turnkeeper runs from a wheel and from a git URL."
