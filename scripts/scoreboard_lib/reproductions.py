"""Runs the programs that show each bug with the engine alone. Each prints `got X, want Y`."""
import math
import re
import subprocess
from pathlib import Path

from .engines import Engine


def shows_a_bug(output: str) -> bool:
    """The two numbers must differ by more than a thousandth, which rounding cannot explain."""
    numbers = re.search(r"got (\S+), want (\S+)$", output, re.MULTILINE)
    return numbers is not None and not math.isclose(
        float(numbers[1]), float(numbers[2]), rel_tol=1e-3, abs_tol=1e-6)


def reproduction_problems(engine: Engine, programs: Path) -> list[str]:
    problems = []
    for bug in engine.bugs:
        built = programs / "bugs" / f"{engine.key}-{bug.id}"
        command = ["node", str(engine.reproduction(bug))] if engine.in_javascript else [str(built)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False)
        if done.returncode != 0 or not shows_a_bug(done.stdout):
            problems.append(f"bug {bug.id} does not reproduce: {(done.stdout + done.stderr).strip()[-500:]}")
    return problems
