#!/bin/sh
# Install the package in each given form (sdist, wheel, git) outside the checkout, and run it
# from an empty folder. PY is a Python that has Sage. The git form takes the last commit.
set -eu

checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH

# A venv that sees PY's Sage through a path file. Python does not follow the path files inside
# that folder, so an editable install of the checkout cannot supply what a package lacks.
make_venv() {
    "$PY" -m venv "$1"
    "$PY" -c 'import os, sage.version as v; print(os.path.dirname(os.path.dirname(v.__file__)))' \
        >"$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/sage.pth"
}

"$PY" -m venv "$scratch/builder"
"$scratch/builder/bin/python" -m pip install --quiet build
"$scratch/builder/bin/python" -m build --sdist --outdir "$scratch" . >"$scratch/log" 2>&1 ||
    { cat "$scratch/log"; exit 1; }

mkdir "$scratch/empty"
cd "$scratch/empty"
for form in "$@"; do
    echo "== $form"
    venv=$scratch/venv-$form
    make_venv "$venv"
    case $form in
    sdist) source=$(ls "$scratch"/*.tar.gz) ;;
    wheel)
        "$venv/bin/python" -m pip wheel --quiet --no-deps --wheel-dir "$scratch" "$scratch"/*.tar.gz
        source=$(ls "$scratch"/*.whl)
        ;;
    git) source=git+file://$checkout ;;
    *) echo "error: the forms are sdist, wheel and git, not $form" >&2; exit 1 ;;
    esac
    "$venv/bin/python" -m pip install --quiet --ignore-installed "$source"
    "$venv/bin/sage-pairings" reproduce bkls-3 --quick
done
