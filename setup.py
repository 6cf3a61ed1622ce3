"""Build the kernels. They need a C compiler, but neither Sage nor any C library."""

import os
import shutil
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# No -march: the tuned path is chosen at import. Vectorising the carry chains only slows them.
FLAGS = ["-O2", "-g0", "-fno-tree-vectorize", "-fno-stack-protector", "-U_FORTIFY_SOURCE"]
FLAGS += [
    "-fvisibility=hidden",
    "-Wno-psabi",
    "-Wno-maybe-uninitialized",
    "-Wno-unknown-warning-option",
]
EXTRA_FLAGS = os.environ.get("SAGE_PAIRINGS_CFLAGS", "").split()


class ParallelBuild(build_ext):
    """Compile the C files side by side."""

    def build_extensions(self) -> None:
        compile_all = self.compiler.compile

        def compile_each(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [o for (o,) in pool.map(lambda s: compile_all([s], **options), sources)]

        self.compiler.compile = compile_each
        super().build_extensions()


compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
if not shutil.which(compiler):
    raise SystemExit(
        f"sage-pairings needs a C compiler, and {compiler!r} is not on the PATH. Install gcc or "
        "clang (Debian: apt install build-essential; macOS: xcode-select --install), or set CC."
    )

core = Extension(
    "sage_pairings._kernels.core",
    ["cython_kernels/core.pyx", *sorted(glob("cython_kernels/arithmetic/*.c"))],
    include_dirs=["cython_kernels"],
    depends=glob("cython_kernels/arithmetic/*.h"),
    extra_compile_args=FLAGS + EXTRA_FLAGS,
    extra_link_args=EXTRA_FLAGS,
)
setup(
    ext_modules=cythonize([core], include_path=["cython_kernels"], build_dir="build"),
    cmdclass={"build_ext": ParallelBuild},
)
