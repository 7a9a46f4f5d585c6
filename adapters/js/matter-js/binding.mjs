// Loads matter-js, and makes bodies of shapes.

import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { sharpOutline } from "../shared/shapes.mjs";
import { toXy } from "../shared/vectors.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("matter-js");
export const matter = (await import("matter-js")).default;
const { Bodies, Body, Vertices } = matter;

/**
 * @param {Records.Shape2d} shape
 * @param {number} density
 */
export function createShapedBody(shape, density) {
  if (shape.type === "capsule") throw new Skip("the engine has no capsule");
  if (shape.type === "circle") {
    return Bodies.circle(shape.center[0], shape.center[1], shape.radius, { density });
  }
  const vertices = sharpOutline(shape).map(toXy);
  return Body.create({ position: Vertices.centre(vertices), vertices, density });
}
