// Loads planck, and makes its shapes.

import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { sharpOutline } from "../shared/shapes.mjs";
import { toXy } from "../shared/vectors.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("planck");
export const planck = await import("planck");

/** @param {Records.Shape2d} shape */
export function createShape(shape) {
  if (shape.type === "capsule") throw new Skip("the engine has no capsule");
  if (shape.type === "circle") return new planck.CircleShape(toXy(shape.center), shape.radius);
  return new planck.PolygonShape(sharpOutline(shape).map(toXy));
}
