"""The speed of `check` on a log of each operation, that passes and that fails."""
import json
import math
import random
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from jobs import Job, race

Json = dict[str, Any]
CURVED = {"cylinder", "cone", "ellipsoid"}


def types_of(case: Json) -> set[str]:
    return {case["in"][side]["type"] for side in "ab"}


def is_rough(case: Json) -> bool:
    return bool(case["in"].get("friction") or case["in"].get("law") == "tangential")


def is_round(case: Json) -> bool:
    return types_of(case) <= {"sphere", "capsule"}


def is_curved(case: Json) -> bool:
    return not types_of(case).isdisjoint(CURVED)


@dataclass
class Kind:
    """Some of an operation's everyday golden cases."""

    name: str
    op: str
    aim: float
    holds: Callable[[Json], bool] = lambda case: True


KINDS = [
    Kind("`mass2d`", "mass2d", 30),
    Kind("`mass3d`", "mass3d", 30),
    Kind("`impulse2d` with friction", "impulse2d", 30, is_rough),
    Kind("Frictionless `impulse3d`", "impulse3d", 30, lambda case: not is_rough(case)),
    Kind("`contact2d`", "contact2d", 15),
    Kind("`collide2d`", "collide2d", 15),
    Kind("`simultaneous2d`", "simultaneous2d", 15),
    Kind("`contact3d` of spheres and capsules", "contact3d", 15, is_round),
    Kind("`cast2d`", "cast2d", 5),
    Kind("`cast3d` of flat-faced shapes", "cast3d", 5, lambda case: not is_curved(case)),
    Kind("`contact3d` of flat-faced shapes", "contact3d", 5, lambda c: not is_round(c) and not is_curved(c)),
    Kind("`impulse3d` with friction", "impulse3d", 5, is_rough),
    Kind("`simultaneous3d`", "simultaneous3d", 5),
    Kind("`cast3d` of curved pairs", "cast3d", 0.5, is_curved),
    Kind("`contact3d` of curved pairs", "contact3d", 0.5, is_curved),
]


def solved(program: Path, cases: list[Json], scalar: str) -> list[Json]:
    """Without their ids, so that no stored answer is used."""
    text = "".join(json.dumps(case) + "\n" for case in cases)
    lines = subprocess.check_output([program, "solve", "--scalar", scalar], input=text,
                                    text=True).splitlines()
    return [{key: record[key]
             for key in ("op", "in", "out")} for record in map(json.loads, lines) if "in" in record]


def everyday(program: Path, kind: Kind) -> list[Json]:
    command = [str(program), "cases", "--edition", "2", "--tag", "everyday", "--op", kind.op]
    cases = map(json.loads, subprocess.check_output(command, text=True).splitlines())
    return solved(program, [case for case in cases if kind.holds(case)], "double")


def single(x: float) -> float:
    return float(struct.unpack("f", struct.pack("f", x))[0])


def boxes_on_a_floor(program: Path, op: str, tilt: float) -> list[Json]:
    """In f32. Each is sunk a little, and turned by up to `tilt`. A collision is solved as though it were
    level, as an engine with two contact points solves it."""
    draw = random.Random(1).uniform
    floor = {"type": "polygon", "vertices": [[-50, -2], [50, -2], [50, 0], [-50, 0]]}

    def case(angle: float, x: float, width: float, height: float, depth: float, speed: float) -> Json:
        corners = [(0, 0), (width, 0), (width, height), (0, height)]
        box = {
            "type":
            "polygon",
            "vertices": [[
                single(x + u * math.cos(angle) - v * math.sin(angle)),
                single(u * math.sin(angle) + v * math.cos(angle) - depth)
            ] for u, v in corners]
        }
        if op == "contact2d":
            return {"id": "box", "op": op, "in": {"a": floor, "b": box}}
        still = {"density": 0, "velocity": [0, 0], "angular_velocity": 0, "restitution": 0}
        falling = {**still, "shape": box, "density": 1, "velocity": [0.5, -single(speed)]}
        return {"id": "box", "op": op, "in": {"a": {**still, "shape": floor}, "b": falling}}

    scenes = [(draw(-tilt, tilt), draw(-20, 20), draw(0.5, 2), draw(0.5, 2), draw(0.003, 0.01), draw(1, 5))
              for _ in range(500)]
    records = solved(program, [case(*scene) for scene in scenes], "float")
    if op == "collide2d":
        # Every tenth is level and passes, since a run in which nothing passes is no run.
        levels = solved(program, [case(0, *scene[1:]) for scene in scenes], "float")
        records = [{**own, "out": level["out"]} for own, level in zip(records, levels)] + levels[::10]
    return records


def spoilt(value: Any) -> Any:
    """A tenth too large, and a little more. A miss becomes a hit."""
    if isinstance(value, dict):
        return {key: spoilt(item) for key, item in value.items()}
    if isinstance(value, list):
        return [spoilt(item) for item in value]
    return True if isinstance(value, bool) else 1.1 * float(value) + 0.05


def measure_log(program: Path, path: Path, records: list[Json], precision: str,
                count: int) -> tuple[float, float]:
    """The rate of the records, and how many times as long they take when they are spoilt."""
    jobs = []
    for status, outputs in enumerate([lambda out: out, spoilt]):
        text = "".join(
            json.dumps({
                **r, "out": outputs(r["out"])
            }, separators=(",", ":")) + "\n" for r in records)
        copies = math.ceil(count / len(records))
        log = path.with_suffix(f".{status}.jsonl")
        log.write_text(text * copies)
        command: list[object] = [program, "check", "--jobs", 1, "--precision", precision, log]
        jobs.append(Job(command, ["PASSED", "FAILED"][status], status, copies * len(records)))
    race(jobs, 1)
    race(jobs[:1], 2)
    return jobs[0].rate, jobs[0].rate / jobs[1].rate


def measure_operations(program: Path, folder: Path, count: int, script_rate: float) -> list[tuple[str, ...]]:
    """A log whose aim is 30 has `count` records, and the others in proportion, down to a sixth as many."""
    logs = [(kind.name, kind.aim, everyday(program, kind), "f64") for kind in KINDS]
    logs += [("Resting boxes, `contact2d` in `f32`", 5, boxes_on_a_floor(program, "contact2d", 0), "f32"),
             ("Nearly flat boxes, `contact2d` in `f32`", 5, boxes_on_a_floor(program, "contact2d",
                                                                             1e-3), "f32"),
             ("Nearly flat landings, `collide2d` in `f32`", 5, boxes_on_a_floor(program, "collide2d",
                                                                                1e-3), "f32")]
    rows: list[tuple[str, ...]] = []
    for name, aim, records, precision in logs:
        rate, slower = measure_log(program, folder / "log", records, precision, int(count * max(aim, 5) / 30))
        rows.append((name, f"{rate / script_rate:.1f}", f"{aim:g}", f"{slower:.1f}"))
    return rows
