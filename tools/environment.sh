#!/bin/sh
# The set-up steps of the Makefile, which passes its variables in the environment.
#   create       make the environment and put a Sage in it, or check the one given
#   build        compile the kernels in place and install the package
#   extra NAME   install what an extra of pyproject.toml needs, without compiling
set -eu

fail() {
    echo "error: $*" >&2
    exit 1
}

check_python() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        fail "$1 is missing or older than Python 3.11. $2"
}

check_compiler() {
    compiler=${CC:-$("$1" -c 'import sysconfig; print(sysconfig.get_config_var("CC"))')}
    command -v "${compiler%% *}" >/dev/null ||
        fail "the kernels need a C compiler, and ${compiler%% *} is not on the PATH." \
            "Install one (apt install build-essential, dnf install gcc, or" \
            "xcode-select --install), or name yours in CC."
    "$1" -c 'import os, sys, sysconfig as s; sys.exit(not os.path.exists(s.get_path("include") + "/Python.h"))' ||
        fail "the kernels need Python's C headers." \
            "Install them (apt install python3-dev, or dnf install python3-devel)."
}

install_extra() {
    "$PY" - "$1" <<'PYTHON'
import subprocess, sys, tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]


def needs(extra):
    for need in project["optional-dependencies"][extra.strip()]:
        name, _, extras = need.rstrip("]").partition("[")
        if name == project["name"]:  # this checkout, which pip would look for in the index
            for other in extras.split(","):
                yield from needs(other)
        else:
            yield need


sys.exit(subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", *needs(sys.argv[1])]))
PYTHON
}

create_sagemath() {
    [ -n "$conda" ] || fail "SageMath comes from conda-forge. Install micromamba, mamba or conda," \
        "or choose DISTRIBUTION=passagemath."
    case $PY in *" "*)
        fail "conda's compiler cannot work in a path with a space." \
            "Choose another folder with VENV=, or choose DISTRIBUTION=passagemath." ;;
    esac
    [ ! -f "$VENV/pyvenv.cfg" ] || fail "$VENV is a plain venv; choose another folder with VENV=."
    if ! "$PY" -c 'import sage.all' 2>/dev/null; then
        echo "Installing SageMath in $VENV (about 5 GB)"
        [ -d "$VENV/conda-meta" ] && verb=install || verb=create
        "$conda" "$verb" --yes --quiet --prefix "$(dirname "$(dirname "$PY")")" \
            --override-channels --channel conda-forge sage=10.9 python=3.12 pip
    fi
}

create_passagemath() {
    # Both distributions own the name "sage", so one must never land on top of the other.
    [ ! -d "$VENV/conda-meta" ] ||
        fail "$VENV is a conda environment; choose another folder for passagemath with VENV=."
    if ! "$PY" -m pip --version >/dev/null 2>&1; then
        check_python "$PYTHON" "Install a newer one and name it in PYTHON=, or install micromamba."
        check_compiler "$PYTHON"
        "$PYTHON" -m venv "$VENV" || fail "$PYTHON cannot make a venv (apt install python3-venv)."
    fi
    if "$PY" -c 'import sage.all' 2>/dev/null && ! "$PY" -m pip show -q passagemath-environment; then
        fail "$VENV already sees a SageMath; use it with SAGE_PYTHON=$PY."
    fi
    echo "Installing passagemath in $VENV (about 2 GB)"
    install_extra standalone
}

create() {
    if [ -n "$SAGE_PYTHON" ]; then
        check_python "$PY" "Use a newer Sage, or leave SAGE_PYTHON out to get one."
        "$PY" -c 'import sage' 2>/dev/null ||
            fail "$PY has no Sage. Name Sage's own Python, or leave SAGE_PYTHON out to get one."
        return
    fi
    conda=$(command -v micromamba || command -v mamba || command -v conda || true)
    if [ -n "$conda" ] && [ ! -f "$VENV/pyvenv.cfg" ] || [ -d "$VENV/conda-meta" ]; then
        default=sagemath
    else
        default=passagemath
    fi
    case ${DISTRIBUTION:-$default} in
    sagemath) create_sagemath ;;
    passagemath) create_passagemath ;;
    *) fail "DISTRIBUTION must be sagemath or passagemath, not $DISTRIBUTION." ;;
    esac
}

case $1 in
create) create ;;
extra) install_extra "$2" ;;
build)
    check_compiler "$PY"
    echo "Compiling the kernels"
    "$PY" -m pip install --quiet --editable .
    ;;
esac
