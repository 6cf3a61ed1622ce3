#!/bin/sh
# Build a second copy of the package under AddressSanitizer and UBSan, and run pytest on it.
set -eu
copy=$PWD/build/sanitize
rm -rf "$copy"
mkdir -p "$copy/source"
tar c --exclude='*.so' cython_kernels sage_pairings setup.py pyproject.toml README.md | tar x -C "$copy/source"
cp -R tests pyproject.toml "$copy"
cd "$copy"

export CC="${SANITIZER_CC:-cc}"
echo "Compiling the kernels with sanitizers" >&2
LDSHARED="$CC -shared" SAGE_PAIRINGS_CFLAGS="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all" \
    "$PY" -m pip install --quiet --target . ./source

# The C++ library comes too, because ASan must see the exceptions that Sage's libraries throw.
LD_PRELOAD="$("$CC" -print-file-name=libasan.so) $("$CC" -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0 \
    PYTHONMALLOC=malloc PYTHONPATH="$copy" "$PY" -m pytest -p no:cacheprovider "$@"
