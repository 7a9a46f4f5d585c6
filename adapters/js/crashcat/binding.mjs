// Loads crashcat, and makes its shapes and worlds.

import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { axisLength, hullPoints, requireSharp } from "../shared/shapes.mjs";

/** @import * as Records from "../shared/records" */

export const version = installedVersion("crashcat");
export const crashcat = await import("crashcat");
crashcat.registerAll();

/** @type {(vector: Records.Vector) => [number, number, number]} */
export const vec3 = ([x, y, z]) => [x, y, z];

/** @type {(quaternion: Records.Quaternion) => [number, number, number, number]} */
export const quat = ([x, y, z, w]) => [x, y, z, w];

/**
 * At the origin and along y.
 * @param {Records.Shape3d} shape
 * @param {{density?: number, convexRadius?: number, hullTolerance?: number}} options
 */
export function createShape(shape, options) {
  requireSharp(shape);
  if (shape.type === "cone" || shape.type === "ellipsoid") throw new Skip(`the engine has no ${shape.type}`);
  const positions = "vertices" in shape ? hullPoints(shape).flat() : [];
  try {
    switch (shape.type) {
      case "sphere":
        return crashcat.sphere.create({ ...options, radius: shape.radius });
      case "capsule":
        return crashcat.capsule.create({
          ...options,
          halfHeightOfCylinder: axisLength(shape) / 2,
          radius: shape.radius,
        });
      case "cylinder":
        return crashcat.cylinder.create({
          ...options,
          halfHeight: axisLength(shape) / 2,
          radius: shape.radius,
        });
      case "box":
        return crashcat.box.create({ ...options, halfExtents: vec3(shape.half_extents) });
      case "plane":
        return crashcat.plane.create({ plane: { normal: [0, 1, 0], constant: 0 } });
      default:
        return crashcat.convexHull.create({ ...options, positions });
    }
  } catch (refusal) {
    throw new Skip(`the engine refuses this shape: ${String(refusal).replace(/\d[\d.e+-]*/g, "N")}`);
  }
}

export const LAYER = 0;

/**
 * Everything collides with everything, and nothing sleeps.
 * @param {Records.Vector} gravity
 * @param {object} solver the solver's settings to change
 */
export function createWorld(gravity, solver = {}) {
  const settings = crashcat.createWorldSettings();
  crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings));
  crashcat.enableCollision(settings, LAYER, LAYER);
  settings.gravity = vec3(gravity);
  settings.sleeping.allowSleeping = false;
  Object.assign(settings.solver, solver);
  return crashcat.createWorld(settings);
}
