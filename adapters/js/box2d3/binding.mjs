// Loads box2d3-wasm, and makes its vectors and shapes.

import { ownership } from "../shared/ownership.mjs";
import { Skip } from "../shared/answer.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { toXy } from "../shared/vectors.mjs";

/** @import * as Records from "../shared/records" */
/** @typedef {ReturnType<typeof b2.b2CreateWorld>} WorldId */
/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */
/** @typedef {ReturnType<typeof b2.b2DefaultShapeDef>} ShapeDef */

export const version = installedVersion("box2d3-wasm");
export const b2 = await (await import("box2d3-wasm")).default();
export const { own, scoped } = ownership((object) => object.delete());

/** @param {Records.Vector} vector */
export const vec2 = ([x, y]) => own(new b2.b2Vec2(x, y));

/** @param {{density?: number, friction?: number, restitution?: number}} material */
export function shapeDef({ density = 1, friction = 0, restitution = 0 }) {
  const def = own(b2.b2DefaultShapeDef());
  def.density = density;
  Object.assign(def.material, { friction, restitution });
  return def;
}

/** @param {Records.Polygon} polygon */
function createPolygon({ vertices, radius = 0 }) {
  const limit = b2.b2Polygon.GetMaxVertices();
  if (vertices.length > limit) throw new Skip(`a polygon has at most ${limit} vertices`);
  const hull = own(b2.b2ComputeHull(vertices.map(toXy)));
  if (hull.count === 0) throw new Skip("b2ComputeHull refuses a polygon this small or thin");
  return own(b2.b2MakePolygon(hull, radius));
}

/**
 * @param {BodyId} body
 * @param {Records.Shape2d} shape
 * @param {ShapeDef} def
 */
export function addShape(body, shape, def) {
  if (shape.type === "polygon") return b2.b2CreatePolygonShape(body, def, createPolygon(shape));
  if (shape.type === "circle") {
    const circle = { center: vec2(shape.center), radius: shape.radius };
    return b2.b2CreateCircleShape(body, def, Object.assign(own(new b2.b2Circle()), circle));
  }
  const capsule = { center1: vec2(shape.p0), center2: vec2(shape.p1), radius: shape.radius };
  return b2.b2CreateCapsuleShape(body, def, Object.assign(own(new b2.b2Capsule()), capsule));
}

/**
 * @param {BodyId} body
 * @param {Records.Motion2d} motion
 */
export function setMotion(body, motion) {
  b2.b2Body_SetLinearVelocity(body, vec2(motion.velocity));
  b2.b2Body_SetAngularVelocity(body, motion.angular_velocity);
}
