// Shapes rewritten in the conventions that engines ask for.

import { Skip } from "./answer.mjs";
import { rotate, rotationFromY, rotationOntoY } from "./rotations.mjs";
import { addScaled, cross, dot, midpoint, negate, norm, subtract, unit } from "./vectors.mjs";

/** @import { Compound, Hull, Mesh, Polygon, Quaternion, Shape2d, Shape3d, Vector } from "./records" */

/**
 * The simple shapes that make up a shape.
 * @template {{type: string}} Part
 * @param {Part | Compound<Part>} shape
 * @returns {Part[]}
 */
export function partsOf(shape) {
  return "parts" in shape ? shape.parts.flatMap((part) => partsOf(part)) : [shape];
}

/**
 * A polygon's vertices, counter-clockwise and without repeats.
 * @param {Polygon} polygon
 * @returns {Vector[]}
 */
export function counterClockwise({ vertices }) {
  const ring = vertices.filter(
    (vertex, i) => norm(subtract(vertex, vertices[(i + 1) % vertices.length])) > 0,
  );
  const spokes = ring.map((vertex) => subtract(vertex, ring[0]));
  const winding = spokes.slice(1).reduce((sum, [x, y], i) => sum + spokes[i][0] * y - spokes[i][1] * x, 0);
  return winding < 0 ? ring.reverse() : ring;
}

/**
 * As `counterClockwise`, for an engine whose polygons have no radius.
 * @param {Polygon} polygon
 */
export function sharpOutline(polygon) {
  if (polygon.radius) throw new Skip("the engine has no rounded polygon");
  return counterClockwise(polygon);
}

/** @type {(shape: {p0: Vector, p1: Vector}) => number} */
export const axisLength = ({ p0, p1 }) => norm(subtract(p1, p0));

/**
 * Where to put a shape that the engine defines about its own origin, with its axis along y.
 * @param {Shape3d} shape
 * @returns {{center: Vector, rotation: Quaternion}}
 */
export function pose3d(shape) {
  if (shape.type === "plane") return { center: shape.point, rotation: rotationOntoY(shape.normal) };
  if ("p0" in shape) {
    const turn = shape.type === "cone" ? rotationOntoY : rotationFromY;
    return { center: midpoint(shape.p0, shape.p1), rotation: turn(subtract(shape.p1, shape.p0)) };
  }
  const rotation = (shape.type !== "sphere" && shape.rotation) || [0, 0, 0, 1];
  return { center: shape.center ?? [0, 0, 0], rotation: unit(rotation) };
}

/**
 * A point that is given in the frame of `pose3d`.
 * @param {Shape3d} shape
 * @param {Vector} point
 */
export function inWorld(shape, point) {
  const { center, rotation } = pose3d(shape);
  return addScaled(center, 1, rotate(rotation, point));
}

/**
 * For an engine that rounds no box and no hull.
 * @param {Shape3d} shape
 */
export function requireSharp(shape) {
  if ((shape.type === "box" || shape.type === "hull") && shape.radius) {
    throw new Skip("the engine has no rounded box or hull");
  }
}

/**
 * The points of a hull, or of a mesh for an engine that weighs only hulls. A mesh is convex if no triangle's
 * plane has vertices on both sides, beyond binary32 rounding.
 * @param {Hull | Mesh} shape
 */
export function hullPoints(shape) {
  if (shape.type === "hull") return shape.vertices;
  const { vertices, triangles } = shape;
  const used = [...new Set(triangles.flat())].map((index) => vertices[index]);
  for (const triangle of triangles) {
    const [p, q, r] = triangle.map((index) => vertices[index]);
    const normal = cross(subtract(q, p), subtract(r, p));
    const sines = used.map(
      (vertex) => dot(normal, subtract(vertex, p)) / (norm(normal) * norm(subtract(vertex, p))),
    );
    if (sines.some((sine) => sine > 2 ** -22) && sines.some((sine) => sine < -(2 ** -22))) {
      throw new Skip("the engine computes the mass of convex meshes only");
    }
  }
  return used;
}

/**
 * The points whose hull, grown by the radius, is the shape.
 * @param {Shape2d} shape
 */
export function coreOf(shape) {
  if (shape.type === "polygon") return shape.vertices;
  return shape.type === "capsule" ? [shape.p0, shape.p1] : [shape.center];
}

/**
 * A contact from a Box2D-style manifold, whose point lies midway between the two surfaces.
 * @param {{point: Vector, separation: number}[]} points
 * @param {Vector} manifoldNormal
 * @param {boolean} swapped whether the engine took the shapes in the order b, a
 */
export function deepestContact(points, manifoldNormal, swapped) {
  const { point, separation } = points.reduce((p, q) => (q.separation < p.separation ? q : p));
  const normal = swapped ? negate(manifoldNormal) : manifoldNormal;
  return {
    distance: separation,
    normal,
    point_a: addScaled(point, -separation / 2, normal),
    point_b: addScaled(point, separation / 2, normal),
  };
}
