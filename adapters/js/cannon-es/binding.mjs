// Loads cannon-es, and makes its vectors and shapes.

import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { axisLength, requireSharp } from "../shared/shapes.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("cannon-es");
export const cannon = await import("cannon-es");

/** @param {Records.Vector} vector */
export const vec3 = (vector) => new cannon.Vec3(...vector);

/** @param {Records.Shape3d} shape */
export function createShape(shape) {
  requireSharp(shape);
  switch (shape.type) {
    case "sphere":
      return new cannon.Sphere(shape.radius);
    case "cylinder":
      return new cannon.Cylinder(shape.radius, shape.radius, axisLength(shape));
    case "box":
      return new cannon.Box(vec3(shape.half_extents));
    case "mesh":
      return new cannon.Trimesh(shape.vertices.flat(), shape.triangles.flat());
    case "plane":
      return new cannon.Plane();
    case "hull":
      throw new Skip("the engine takes a hull's faces from its caller");
    default:
      throw new Skip(`the engine has no ${shape.type}`);
  }
}
