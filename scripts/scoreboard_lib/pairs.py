"""Each library's worst error for each pair of shapes, on the everyday contacts and casts."""
import math
import re
from dataclasses import dataclass

from .findings import Json, is_ray
from .program import FAILING, Program
from .runs import QUERIES, answers_in
from .scoring import Score

ORDER = ("ray", "circle", "sphere", "capsule", "polygon", "box", "hull", "cylinder", "cone", "ellipsoid",
         "plane")
OWN_SCALARS = ("float", "double")


@dataclass
class Worst:
    error: float | None = None
    failures: int = 0  # that have no error to measure

    def __str__(self) -> str:
        error = "" if self.error is None else re.sub(r"e\+00|(?<=e)\+0?|(?<=e-)0", "", f"{self.error:.0e}")
        return f"{error} ({self.failures})".strip() if self.failures else error or "–"


@dataclass
class PairTable:
    op: str
    cases: dict[tuple[str, ...], int]
    libraries: dict[str, dict[tuple[str, ...], Worst]]


def pair_of(given: Json) -> tuple[str, ...]:
    return tuple(sorted([given["a"]["type"], "ray" if is_ray(given) else given["b"]["type"]],
                        key=ORDER.index))


def length_error(given: Json, got: Json, want: Json) -> float | None:
    """Of a contact's distance, or of the way that a cast travels."""
    key, scale = ("fraction", math.hypot(*given["translation"])) if "translation" in given else ("distance",
                                                                                                 1)
    if got.get(key) is None or want.get(key) is None:
        return None
    error = abs(float(got[key]) - float(want[key])) * scale
    return error if math.isfinite(error) else None


def worst_errors(cases: list[Json], wanted: dict[str, Json], answers: dict[str, Json],
                 failing: set[str]) -> dict[tuple[str, ...], Worst]:
    worst = {pair_of(case["in"]): Worst() for case in cases}
    for case in cases:
        cell = worst[pair_of(case["in"])]
        error = length_error(case["in"],
                             answers.get(case["id"], {}).get("out", {}), wanted[case["id"]]["out"])
        if error is not None:
            cell.error = max(error, cell.error or 0)
        elif case["id"] in failing:
            cell.failures += 1
    return worst


def pair_table(op: str, program: Program, scores: list[Score]) -> PairTable:
    cases = [case for case in program.everyday if case["op"] == op]
    wanted = program.solve(cases, "--digits", "20")
    pairs = [pair_of(case["in"]) for case in cases]
    rows = sorted(set(pairs), key=lambda pair: [ORDER.index(name) for name in pair])
    table = PairTable(op, {pair: pairs.count(pair) for pair in rows}, {})
    for scalar in OWN_SCALARS:
        answers = program.solve(cases, "--scalar", scalar)
        # Every case has a number or a miss, so one without an error is a failure unless both are misses.
        unlike = {
            name
            for name, got in answers.items()
            if (got["out"].get("hit"), wanted[name]["out"].get("hit")) != (False, False)
        }
        table.libraries[f"impulseref, {scalar}"] = worst_errors(cases, wanted, answers, unlike)
    for score in scores:
        if op in score.ops:
            run = score.runs["queries"]
            failing = {entry["id"] for entry in run.report["results"] if entry["verdict"] in FAILING}
            table.libraries[score.engine.name] = worst_errors(cases, wanted, answers_in(run.answers), failing)
    return table


def pair_tables(program: Program, scores: list[Score]) -> dict[str, PairTable]:
    return {op: pair_table(op, program, scores) for op in QUERIES if op in program.operations}
