import assert from "node:assert/strict";
import { test } from "node:test";

import { Skip } from "../shared/answer.mjs";
import { hullPoints, inWorld } from "../shared/shapes.mjs";
import { norm, subtract } from "../shared/vectors.mjs";

for (const apex of [
  [0, 4, 0],
  [0, -4, 0],
  [4, 0, 0],
  [0, -2.4, 3.2],
]) {
  test(`a cone's y axis points to its apex at ${apex}`, () => {
    const found = inWorld({ type: "cone", p0: [0, 0, 0], p1: apex, radius: 1 }, [0, 2, 0]);
    assert.ok(norm(subtract(found, apex)) < 1e-14);
  });
}

test("a mesh is a hull only while it is convex", () => {
  const base = [
    [0, 0, 0],
    [3, 0, 0],
    [0, 3, 0],
    [0, 0, 3],
  ];
  const triangles = [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 4],
    [2, 3, 4],
    [3, 1, 4],
  ];
  assert.equal(hullPoints({ type: "mesh", vertices: [...base, [2, 2, 2]], triangles }).length, 5);
  assert.throws(() => hullPoints({ type: "mesh", vertices: [...base, [0.5, 0.5, 0.5]], triangles }), Skip);
});
