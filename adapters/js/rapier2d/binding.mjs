// Loads Rapier 2D, and describes shapes as its colliders.

import { ownership } from "../shared/ownership.mjs";
import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { axisLength, counterClockwise } from "../shared/shapes.mjs";
import { midpoint, subtract } from "../shared/vectors.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("@dimforge/rapier2d-compat");
export const rapier = await import("@dimforge/rapier2d-compat");
await rapier.init();
const { ColliderDesc } = rapier;
export const { own, scoped } = ownership((object) => object.free());

/** @param {Records.Polygon} polygon */
function describePolygon(polygon) {
  const points = new Float32Array(counterClockwise(polygon).flat());
  const desc = polygon.radius
    ? ColliderDesc.roundConvexPolyline(points, polygon.radius)
    : ColliderDesc.convexPolyline(points);
  // A refusal shows only once the shape is handed to the WebAssembly side.
  const accepted = desc?.shape.intoRaw();
  if (!desc || !accepted) throw new Skip("the engine refuses a polygon this small or thin");
  own(accepted);
  return desc;
}

/** @param {Records.Shape2d} shape */
export function describeShape(shape) {
  if (shape.type === "polygon") return describePolygon(shape);
  if (shape.type === "circle") {
    return ColliderDesc.ball(shape.radius).setTranslation(shape.center[0], shape.center[1]);
  }
  // The capsule lies along y. Either way round will do, and the smaller angle rounds less.
  const [dx, dy] = subtract(shape.p1, shape.p0);
  const [x, y] = midpoint(shape.p0, shape.p1);
  return ColliderDesc.capsule(axisLength(shape) / 2, shape.radius)
    .setTranslation(x, y)
    .setRotation(dx === 0 ? 0 : Math.atan(-dx / dy));
}
