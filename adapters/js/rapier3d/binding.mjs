// Loads Rapier 3D, and describes shapes as its colliders.

import { Skip } from "../shared/answer.mjs";
import { ownership } from "../shared/ownership.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { axisLength, pose3d } from "../shared/shapes.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("@dimforge/rapier3d-compat");
export const rapier = await import("@dimforge/rapier3d-compat");
await rapier.init();
const { ColliderDesc } = rapier;
export const { own, scoped } = ownership((object) => object.free());

/** @param {Records.Quaternion} quaternion */
export const toRotation = ([x, y, z, w]) => ({ x, y, z, w });

/**
 * A refusal shows only once the shape is handed to the WebAssembly side.
 * @param {Records.Hull} hull
 */
function describeHull({ vertices, radius }) {
  const points = new Float32Array(vertices.flat());
  const desc = radius ? ColliderDesc.roundConvexHull(points, radius) : ColliderDesc.convexHull(points);
  const accepted = desc?.shape.intoRaw();
  if (!desc || !accepted) throw new Skip("the engine refuses a hull this small or flat");
  own(accepted);
  return desc;
}

/** @param {Records.Shape3d} shape */
function describeAtOrigin(shape) {
  switch (shape.type) {
    case "sphere":
      return ColliderDesc.ball(shape.radius);
    case "capsule":
      return ColliderDesc.capsule(axisLength(shape) / 2, shape.radius);
    case "cylinder":
      return ColliderDesc.cylinder(axisLength(shape) / 2, shape.radius);
    case "cone":
      return ColliderDesc.cone(axisLength(shape) / 2, shape.radius);
    case "box": {
      const [x, y, z] = shape.half_extents;
      return shape.radius ? ColliderDesc.roundCuboid(x, y, z, shape.radius) : ColliderDesc.cuboid(x, y, z);
    }
    case "hull":
      return describeHull(shape);
    case "plane":
      return new ColliderDesc(new rapier.HalfSpace({ x: 0, y: 1, z: 0 }));
    case "mesh":
      return ColliderDesc.trimesh(
        new Float32Array(shape.vertices.flat()),
        new Uint32Array(shape.triangles.flat()),
      );
    case "ellipsoid":
      throw new Skip("the engine has no ellipsoid");
  }
}

/** @param {Records.Shape3d} shape */
export function describeShape(shape) {
  const {
    center: [x, y, z],
    rotation,
  } = pose3d(shape);
  return describeAtOrigin(shape).setTranslation(x, y, z).setRotation(toRotation(rotation));
}
