"""Makes the wheel from what CMake installs as its component `wheel`.

pip calls build_wheel() (PEP 517). From a finished build: python3 build_wheel.py BUILD_FOLDER OUTPUT_FOLDER.
It uses the standard library alone, so that pip has nothing to download.
"""
from __future__ import annotations

import base64
import hashlib
import os
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent


def cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], cwd=TOP, check=True)


def record_line(root: Path, path: Path) -> str:
    content = path.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{path.relative_to(root).as_posix()},sha256={digest},{len(content)}\n"


def pack(build: Path, output: Path) -> str:
    """Returns the wheel's name. This Python must be the one that the module was built for."""
    python = "cp" + sysconfig.get_config_var("py_version_nodot")
    platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    tag = f"{python}-{python}{getattr(sys, 'abiflags', '')}-{platform}"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        cmake("--install", build.resolve(), "--component", "wheel", "--strip", "--prefix", root)
        if not (root / "impulseref" / f"_core{sysconfig.get_config_var('EXT_SUFFIX')}").exists():
            sys.exit(f"{build} has no module for {sys.executable}: set IMPULSEREF_PYTHON_MODULE and "
                     "Python3_EXECUTABLE")
        info = next(root.glob("*.dist-info"))
        (info / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: impulseref\nRoot-Is-Purelib: false\nTag: {tag}\n")
        files = sorted(path for path in root.rglob("*") if path.is_file())
        (info / "RECORD").write_text("".join(record_line(root, path) for path in files)
                                     + f"{info.name}/RECORD,,\n")
        name = f"{info.stem}-{tag}.whl"
        output.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(output / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
            for path in [*files, info / "RECORD"]:
                wheel.write(path, path.relative_to(root))
    return name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    build = TOP / "build-wheel"
    cmake("--preset", "program", "-B", build, "-DIMPULSEREF_ADAPTERS=OFF", "-DIMPULSEREF_PYTHON_MODULE=ON",
          f"-DPython3_EXECUTABLE={sys.executable}")
    cmake("--build", build, "--parallel", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)
    return pack(build, Path(wheel_directory))


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
