"""How two formulas for a polygon's area lose digits far from the origin. Writes error.png."""
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import impulseref


def shoelace(vertices: Any) -> Any:
    x, y = vertices.T
    return np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / 2


def ulps_off(vertices: Any, area: Any) -> float:
    case = {"op": "mass2d", "in": {"shape": {"type": "polygon", "vertices": vertices}, "density": 1}}
    return impulseref.check({**case, "out": {"mass": area}}, precision="f32").outputs["mass"].ulps


triangle = np.array([[0, 0], [1.1, 0.2], [0.3, 0.9]])
distances = np.logspace(0, 4, 200)
moved = [(triangle + distance).astype(np.float32) for distance in distances]
plt.loglog(distances, [ulps_off(v, shoelace(v)) for v in moved], ".", label="about the origin")
plt.loglog(distances, [ulps_off(v, shoelace(v - v[0])) for v in moved], ".", label="about a vertex")
plt.xlabel("distance from the origin")
plt.ylabel("error of the area, in ULPs")
plt.legend()
plt.savefig("error.png")
