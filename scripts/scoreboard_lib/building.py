"""Installs the engines, and builds the program, the adapters and the reproductions."""
import os
import subprocess
from pathlib import Path

from .engines import CONDA_LIST, ROOT, Engine

CONDA = ROOT / "build" / "conda"


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], cwd=ROOT, check=True)


def build(folder: Path, *targets: str) -> None:
    run("cmake", "--build", folder, "--parallel", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL",
                                                                 os.cpu_count()), "--target", *targets)


def build_program() -> None:
    run("scripts/install-packages", "program")
    if not (ROOT / "build" / "CMakeCache.txt").exists():
        run("cmake", "--preset", "program")
    build(ROOT / "build", "impulseref")


def install_conda_engines() -> None:
    installed = CONDA / CONDA_LIST.name
    if not installed.exists() or installed.read_bytes() != CONDA_LIST.read_bytes():
        run("micromamba", "create", "--yes", "--quiet", "--prefix", CONDA, "--override-channels", "--channel",
            "conda-forge", "--file", CONDA_LIST)
        installed.write_bytes(CONDA_LIST.read_bytes())


def build_engines(engines: list[Engine], folder: Path) -> None:
    """In a folder of their own, so that the tests' build never sees conda's libraries."""
    run("scripts/install-packages", "program", "engines",
        *(name for engine in engines for name in engine.packages))
    if any(engine.in_javascript for engine in engines):
        run("scripts/install-node-modules")
    if any(engine.conda for engine in engines):
        install_conda_engines()
    if compiled := [engine.key for engine in engines if not engine.in_javascript]:
        # Looks again for every engine, since conda's may have come since the last time.
        run("cmake", "--log-level=WARNING", "-S", "adapters", "-B", folder, "-G", "Ninja", "-U", "found_*",
            f"-DIMPULSEREF_CONDA={CONDA}")
        build(folder, *(f"{kind}-{key}" for key in compiled for kind in ("adapter", "bugs")))
