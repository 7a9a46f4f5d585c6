// The shapes of a case as the scripts take them.

import { multiply } from "../shared/rotations.mjs";
import { axisLength, pose3d, sharpOutline } from "../shared/shapes.mjs";
import { midpoint, subtract } from "../shared/vectors.mjs";

/** @import { Scene3d, Shape2d, Vector } from "../shared/records" */

export const Z_ONTO_Y = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/**
 * A capsule lies along y.
 * @param {Shape2d} shape
 * @param {number} scale
 */
export function describe2d(shape, scale = 1) {
  /** @param {Vector} point */
  const scaled = (point) => point.map((x) => x * scale);
  if (shape.type === "polygon")
    return { vertices: sharpOutline(shape).map(scaled), center: [0, 0], angle: 0 };
  const radius = shape.radius * scale;
  if (shape.type === "circle") return { radius, center: scaled(shape.center), angle: 0 };
  const [dx, dy] = subtract(shape.p1, shape.p0);
  const center = scaled(midpoint(shape.p0, shape.p1));
  return { radius, height: axisLength(shape) * scale, center, angle: dx === 0 ? 0 : Math.atan(-dx / dy) };
}

/**
 * A capsule lies along z, and a cylinder along y.
 * @param {Scene3d["bodies"][0]["shape"]} shape
 */
export function describe3d(shape) {
  const { rotation } = pose3d(shape);
  return {
    shape: "p0" in shape ? { ...shape, height: axisLength(shape) } : shape,
    rotation: shape.type === "capsule" ? multiply(rotation, Z_ONTO_Y) : rotation,
  };
}

/**
 * Godot takes a mass, and its shapes have no area or volume to multiply a density by.
 * @param {Shape2d | Scene3d["bodies"][0]["shape"]} shape
 * @param {number} dimension
 */
export function measureOf(shape, dimension) {
  if (shape.type === "box") return shape.half_extents.reduce((product, half) => 2 * half * product, 1);
  if (shape.type === "polygon") {
    const ring = sharpOutline(shape);
    const next = [...ring.slice(1), ring[0]];
    return ring.reduce((sum, [x, y], i) => sum + x * next[i][1] - y * next[i][0], 0) / 2;
  }
  const [radius, length] = [shape.radius, "p0" in shape ? axisLength(shape) : 0];
  if (dimension === 2) return radius * (Math.PI * radius + 2 * length);
  return Math.PI * radius ** 2 * (length + (shape.type === "cylinder" ? 0 : (4 * radius) / 3));
}
