"""A test for each case: `pytest test_engine.py`."""
from typing import Any

import numpy as np
import pytest

import impulseref


def mesh_mass(vertices: Any, triangles: Any, density: float) -> dict[str, Any]:
    """Stands in for your code: a sum over tetrahedra that meet at the mean of the vertices."""
    origin = vertices.mean(axis=0)
    corners = (vertices - origin)[triangles]
    masses = density * np.linalg.det(corners) / 6
    sums = corners.sum(axis=1)
    mass = masses.sum()
    centroid = masses @ sums / (4 * mass)
    second = (np.einsum("t,tki,tkj->ij", masses, corners, corners)
              + np.einsum("t,ti,tj->ij", masses, sums, sums)) / 20 - mass * np.outer(centroid, centroid)
    return {"mass": mass, "centroid": origin + centroid, "inertia": np.trace(second) * np.eye(3) - second}


MESHES = impulseref.cases(op="mass3d", tag=["everyday", "mesh"], exclude_tag="compound")


@pytest.mark.parametrize("case", MESHES, ids=lambda case: case["id"])
def test_mesh(case: dict[str, Any]) -> None:
    mesh = case["in"]["shape"]
    out = mesh_mass(np.array(mesh["vertices"], float), np.array(mesh["triangles"]), case["in"]["density"])
    result = impulseref.check({**case, "out": out})
    assert result.verdict == "pass", result
