// The shapes of a case as Jolt's.

import { Skip } from "../shared/answer.mjs";
import { atDefaults } from "../shared/protocol.mjs";
import { axisLength, hullPoints, pose3d, requireSharp } from "../shared/shapes.mjs";
import { negate } from "../shared/vectors.mjs";
import { fromVec3, jolt, own, quat, retain, vec3 } from "./binding.mjs";

/** @import Jolt from "jolt-physics" */
/** @import * as Records from "../shared/records" */

const DEFAULT_CONVEX_RADIUS = 0.05;

/** By which edges are rounded in a query. */
export const CONVEX_RADIUS = atDefaults ? DEFAULT_CONVEX_RADIUS : 0;
export const HULL_TOLERANCE = atDefaults ? 1e-3 : 0;

/** @param {Records.Vector[]} points */
function describeHull(points) {
  const hull = Object.assign(new jolt.ConvexHullShapeSettings(), {
    mMaxConvexRadius: 0,
    mHullTolerance: HULL_TOLERANCE,
  });
  for (const point of points) hull.mPoints.push_back(vec3(point));
  return hull;
}

/**
 * @param {Records.Shape3d} shape
 * @param {number} convexRadius by which edges are rounded
 */
function describeAtOrigin(shape, convexRadius) {
  requireSharp(shape);
  switch (shape.type) {
    case "sphere":
      return new jolt.SphereShapeSettings(shape.radius);
    case "capsule":
      return new jolt.CapsuleShapeSettings(axisLength(shape) / 2, shape.radius);
    case "cylinder":
      return new jolt.CylinderShapeSettings(axisLength(shape) / 2, shape.radius, convexRadius);
    case "box":
      return new jolt.BoxShapeSettings(vec3(shape.half_extents), convexRadius);
    case "cone":
      return new jolt.TaperedCylinderShapeSettings(axisLength(shape) / 2, 0, shape.radius, 0);
    case "plane":
      return new jolt.PlaneShapeSettings(own(new jolt.Plane(vec3([0, 1, 0]), 0)));
    case "hull":
    case "mesh":
      return describeHull(hullPoints(shape));
    case "ellipsoid":
      throw new Skip("the engine has no ellipsoid");
  }
}

/**
 * @param {Jolt.ShapeSettings} description
 * @returns {Jolt.Shape}
 */
function build(description) {
  const result = retain(description).Create();
  if (result.HasError()) throw new Skip(`the engine refuses this shape: ${result.GetError().c_str()}`);
  return retain(result.Get());
}

/**
 * At the origin and along y, with its edges rounded as they are by default.
 * @param {Records.Shape3d} shape
 * @param {number} density
 */
export const createPrimitive = (shape, density) =>
  build(Object.assign(describeAtOrigin(shape, DEFAULT_CONVEX_RADIUS), { mDensity: density }));

/**
 * One shape made of the parts, each in its place.
 * @param {Records.Shape3d[]} parts
 * @param {number} density
 */
export function createShape(parts, density = 1) {
  const compound = retain(new jolt.StaticCompoundShapeSettings());
  for (const part of parts) {
    const { center, rotation } = pose3d(part);
    const solid = build(Object.assign(describeAtOrigin(part, CONVEX_RADIUS), { mDensity: density }));
    compound.AddShapeShape(vec3(center), quat(rotation), solid, 0);
  }
  return build(compound);
}

/**
 * Spheres about a centre of mass at the origin. Each keeps its label as its user data.
 * @param {{center: Records.Vector, radius: number, label: number}[]} balls
 */
export function createBalls(balls) {
  if (balls.length === 0) return retain(new jolt.EmptyShape());
  const compound = retain(new jolt.StaticCompoundShapeSettings());
  for (const { center, radius, label } of balls) {
    const ball = build(Object.assign(new jolt.SphereShapeSettings(radius), { mUserData: label }));
    compound.AddShapeShape(vec3(center), quat([0, 0, 0, 1]), ball, 0);
  }
  const whole = build(compound);
  return retain(new jolt.OffsetCenterOfMassShape(whole, vec3(negate(fromVec3(whole.GetCenterOfMass())))));
}
