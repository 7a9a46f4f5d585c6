"""How the time and the memory of one record grow, up to the limits, with a right result and a wrong one."""
import json
import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from jobs import Job, race
from operations import Json, spoilt

ADDRESS_SPACE_KB = 2_000_000


def polygon(count: int, x: float = 0, turn: float = 0, radius: float = 0) -> Json:
    angles = (turn + math.tau * i / count for i in range(count))
    return {"type": "polygon", "vertices": [[x + math.cos(a), math.sin(a)] for a in angles], "radius": radius}


def ring(triangles: int) -> Json:
    """A torus, with six decimals as exporters write."""
    side = math.isqrt(triangles // 2)
    angles = [math.tau * i / side for i in range(side)]
    vertices = [[
        round(x, 6) for x in ((3 + math.cos(v)) * math.cos(u), (3 + math.cos(v)) * math.sin(u), math.sin(v))
    ] for u in angles for v in angles]
    quads = [[
        i * side + k, (i + 1) % side * side + k, (i + 1) % side * side + (k + 1) % side,
        i * side + (k + 1) % side
    ] for i in range(side) for k in range(side)]
    return {
        "type": "mesh",
        "vertices": vertices,
        "triangles": [[q[0], q[i], q[i + 1]] for q in quads for i in (1, 2)]
    }


def scattered(count: int, dimension: int) -> Json:
    draw = random.Random(1).uniform

    def part() -> Json:
        place = [draw(-5, 5) for _ in range(dimension)]
        if dimension == 2:
            return {"type": "capsule", "p0": place, "p1": [draw(-5, 5), draw(-5, 5)], "radius": 0.2}
        return {
            "type": "box",
            "center": place,
            "half_extents": [1, 2, 3],
            "rotation": [draw(-1, 1) for _ in range(4)]
        }

    return {"type": "compound", "parts": [part() for _ in range(count)]}


def landing(count: int) -> Json:
    resting = {"density": 1, "velocity": [0, 0], "angular_velocity": 0, "restitution": 0.25}
    return {
        "a": {
            **resting, "shape": polygon(count),
            "velocity": [2, 0]
        },
        "b": {
            **resting, "shape": polygon(count, 1.9, 0.3)
        }
    }


class Heap:
    """Unit bodies that all fall on a floor at once."""

    def __init__(self) -> None:
        self.bodies = [{
            "mass": 0,
            "inertia": 0,
            "position": [0, -1],
            "velocity": [0, 0],
            "angular_velocity": 0
        }]
        self.contacts: list[Json] = []

    def add(self, x: float, y: float, supports: list[tuple[int, list[float], list[float]]]) -> int:
        own = len(self.bodies)
        self.bodies.append({
            **self.bodies[0], "mass": 1,
            "inertia": 0.15,
            "position": [x, y],
            "velocity": [0, -2]
        })
        self.contacts += [{"a": below, "b": own, "point": point, "normal": n} for below, point, n in supports]
        return own

    def case(self) -> Json:
        return {"bodies": self.bodies, "contacts": self.contacts, "restitution": 0}


def stack(count: int) -> Json:
    heap = Heap()
    for level in range(count // 2):
        heap.add(math.sin(level) / 20, level + 0.5, [(level, [x, level], [0, 1]) for x in (-0.4, 0.4)])
    return heap.case()


def triangle(count: int, of_boxes: bool) -> Json:
    """Each body lies on the two below it: a box on two corners of each, and a ball on one point."""
    rows = math.isqrt(count // 2 if of_boxes else count)
    rise = 1 if of_boxes else 0.8
    heap, below = Heap(), [0] * (rows + 1)
    for row in range(rows):
        added = []
        for i in range(rows - row):
            x, y = 1.2 * i + 0.6 * row, rise * row + 0.5
            supports: list[tuple[int, list[float], list[float]]]
            if of_boxes:
                offsets = (-0.5, -0.1, 0.1, 0.5) if row else (-0.5, 0.5)
                supports = [(below[i + (d > 0)], [x + d, y - 0.5], [0, 1]) for d in offsets]
            elif row:
                supports = [(below[i + (d > 0)], [x + d, y - 0.4], [-2 * d, 0.8]) for d in (-0.3, 0.3)]
            else:
                supports = [(0, [x, 0], [0, 1])]
            added.append(heap.add(x, y, supports))
        below = added
    return heap.case()


@dataclass
class Kind:
    name: str
    op: str
    limit: int
    aim: int
    make: Callable[[int], Json]


KINDS = [
    Kind("A polygon's vertices", "mass2d", 10_000, 15, lambda n: {
        "shape": polygon(n),
        "density": 1
    }),
    Kind("A rounded polygon's", "mass2d", 10_000, 15, lambda n: {
        "shape": polygon(n, radius=0.2),
        "density": 1
    }),
    Kind("Two polygons' in contact", "contact2d", 10_000, 15, lambda n: {
        "a": polygon(n),
        "b": polygon(n, 1.9, 0.3)
    }),
    Kind("Two polygons' in a collision", "collide2d", 10_000, 15, landing),
    Kind("A mesh's triangles", "mass3d", 1_000_000, 15, lambda n: {
        "shape": ring(n),
        "density": 1
    }),
    Kind("A planar compound's parts", "mass2d", 10_000, 15, lambda n: {
        "shape": scattered(n, 2),
        "density": 1
    }),
    Kind("A solid compound's", "mass3d", 10_000, 15, lambda n: {
        "shape": scattered(n, 3),
        "density": 1
    }),
    Kind("A stack's contacts", "simultaneous2d", 1000, 100, stack),
    Kind("A pyramid's", "simultaneous2d", 1000, 100, lambda n: triangle(n, True)),
    Kind("A pile of balls'", "simultaneous2d", 1000, 100, lambda n: triangle(n, False)),
]


def measure(program: Path, path: Path, kind: Kind, size: int) -> list[Job]:
    """With the right result, and with a wrong one."""
    case = {"id": "grown", "op": kind.op, "in": kind.make(size)}
    solve = [str(program), "solve", *(["--scalar", "double"] if kind.op.startswith("mass") else [])]
    record = json.loads(subprocess.check_output(solve, input=json.dumps(case), text=True).splitlines()[-1])
    jobs = []
    for status, out in enumerate([record["out"], spoilt(record["out"])]):
        log = path.with_suffix(f".{status}.jsonl")
        log.write_text(json.dumps({**case, "out": out}, separators=(",", ":")) + "\n")
        limited = ["bash", "-c", f'ulimit -v {ADDRESS_SPACE_KB} && exec "$@"', "bash"]
        jobs.append(
            Job([*limited, program, "check", "--jobs", 1, log], ["PASSED", "\nwrong  grown"][status], status))
    race(jobs, 2)
    return jobs


def measure_growth(program: Path, folder: Path) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for kind in KINDS:
        tenth, whole = (measure(program, folder / "grown", kind, size)
                        for size in (kind.limit // 10, kind.limit))
        cells = [
            f"{big.seconds:.2g} s, {big.megabytes:.0f} MB; {big.seconds / small.seconds:.0f} and "
            f"{big.megabytes / small.megabytes:.0f} times" for small, big in zip(tenth, whole)
        ]
        rows.append((kind.name, f"{kind.limit:,}", *cells, str(kind.aim)))
    return rows
