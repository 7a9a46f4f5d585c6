"""Queries as textbooks write them, in plain double. They share nothing with the library, and are right."""
import math
from typing import Any

Vector = list[float]


def dot(p: Vector, q: Vector) -> float:
    return sum(x * y for x, y in zip(p, q))


def cross(p: Vector, q: Vector) -> Vector:
    return [p[(i + 1) % 3] * q[(i + 2) % 3] - p[(i + 2) % 3] * q[(i + 1) % 3] for i in range(3)]


def moved(p: Vector, s: float, q: Vector) -> Vector:
    return [x + s * y for x, y in zip(p, q)]


def unit(p: Vector) -> Vector:
    return [x / math.hypot(*p) for x in p]


def axes_of(shape: Any) -> list[Vector]:
    *u, w = unit(shape.get("rotation", [0, 0, 0, 1]))
    return [
        moved(moved(e, 2 * w, cross(u, e)), 2, cross(u, cross(u, e)))
        for e in ([1., 0, 0], [0., 1, 0], [0., 0, 1])]


def box_contact(pair: Any) -> Any:
    """By the fifteen separating axes. None unless both are boxes that overlap or touch."""
    a, b = pair["a"], pair["b"]
    if (a["type"], b["type"]) != ("box", "box"):
        return None
    between = moved(b["center"], -1, a["center"])
    of_a, of_b = axes_of(a), axes_of(b)
    crossed = [unit(n) for p in of_a for q in of_b if math.hypot(*(n := cross(p, q))) > 1e-14]

    def gap(n: Vector) -> float:
        halves = zip(a["half_extents"] + b["half_extents"], of_a + of_b)
        return dot(n, between) - sum(half * abs(dot(n, axis)) for half, axis in halves)

    normal = max(([way * x for x in n] for n in of_a + of_b + crossed for way in (1, -1)), key=gap)
    return {"distance": gap(normal), "normal": normal} if gap(normal) <= 0 else None


def ray_cast(cast: Any) -> Any:
    """Against a box by its slabs, and a ball or an ellipsoid by the quadratic. None for the rest."""
    a, start, way = cast["a"], cast["b"]["center"], cast["translation"]
    if a["type"] not in ("circle", "sphere", "ellipsoid", "box") or (a["type"] == "box" and "radius" in a):
        return None
    axes = axes_of(a)[:len(way)]
    sizes = a.get("half_extents") or a.get("radii") or [a["radius"]] * 3
    p, d = ([dot(v, axis) / size for axis, size in zip(axes, sizes)]
            for v in (moved(start, -1, a["center"]), way))
    if a["type"] == "box":
        if any(y == 0 and abs(x) > 1 for x, y in zip(p, d)):
            return {"hit": False}
        enter, face = max(((-math.copysign(1, y) - x) / y, i) for i, (x, y) in enumerate(zip(p, d)) if y)
        leave = min((math.copysign(1, y) - x) / y for x, y in zip(p, d) if y)
        outward = [-math.copysign(i == face, d[face]) for i in range(3)]
    else:
        nearest = -dot(p, d) / dot(d, d)
        room = 1 - dot(moved(p, nearest, d), moved(p, nearest, d))
        if room < 0:
            return {"hit": False}
        enter, leave = (nearest + sign * math.sqrt(room / dot(d, d)) for sign in (-1, 1))
        outward = moved(p, enter, d)
    if enter > min(leave, 1) or leave < 0:
        return {"hit": False}
    if enter <= 0:
        return {"hit": True, "fraction": 0}
    normal = [sum(x / size * axis[i] for x, size, axis in zip(outward, sizes, axes)) for i in range(len(way))]
    return {"hit": True, "fraction": enter, "normal": unit(normal), "point": moved(start, enter, way)}
