// Loads Havok, and makes its shapes, bodies and worlds.

import { readFileSync } from "node:fs";

import { Skip } from "../shared/answer.mjs";
import { ownership } from "../shared/ownership.mjs";
import { installedVersion } from "../shared/protocol.mjs";
import { hullPoints, inWorld, pose3d, requireSharp } from "../shared/shapes.mjs";

/** @import { HP_ShapeId, HP_WorldId, Quaternion, Result, Vector3 } from "@babylonjs/havok" */
/** @import * as Records from "../shared/records" */

export const version = installedVersion("@babylonjs/havok");
const wasm = readFileSync(
  new URL("../node_modules/@babylonjs/havok/lib/esm/HavokPhysics.wasm", import.meta.url),
);
export const havok = await (
  await import("@babylonjs/havok")
).default({ wasmBinary: new Uint8Array(wasm).buffer });
export const { own, scoped } = ownership(havok.HP_Shape_Release);

/** @type {(vector: Records.Vector) => Vector3} */
export const vec3 = ([x, y, z]) => [x, y, z];

/** @type {(quaternion: Records.Quaternion) => Quaternion} */
export const quat = ([x, y, z, w]) => [x, y, z, w];

/** @type {<Value>(returned: [Result, Value]) => Value} */
export function valueOf([result, value]) {
  if (result !== havok.Result.RESULT_OK) throw new Skip("the engine refuses this shape");
  return value;
}

/** @param {Records.Vector[]} points */
function createHull(points) {
  const buffer = own(havok._malloc(12 * points.length), havok._free);
  havok.HEAPF32.set(points.flat(), buffer / 4);
  return havok.HP_Shape_CreateConvexHull(buffer, points.length);
}

/** @param {Records.Shape3d} shape */
function create(shape) {
  requireSharp(shape);
  switch (shape.type) {
    case "sphere":
      return havok.HP_Shape_CreateSphere(vec3(shape.center), shape.radius);
    case "capsule":
      return havok.HP_Shape_CreateCapsule(vec3(shape.p0), vec3(shape.p1), shape.radius);
    case "cylinder":
      return havok.HP_Shape_CreateCylinder(vec3(shape.p0), vec3(shape.p1), shape.radius);
    case "box":
      return havok.HP_Shape_CreateBox(
        vec3(shape.center),
        quat(pose3d(shape).rotation),
        vec3(shape.half_extents.map((half) => 2 * half)),
      );
    case "hull":
    case "mesh":
      return createHull(hullPoints(shape).map((point) => inWorld(shape, point)));
    default:
      throw new Skip(`the engine has no ${shape.type}`);
  }
}

/**
 * In the case's own coordinates.
 * @param {Records.Shape3d} shape
 */
export const createShape = (shape) => own(valueOf(create(shape)));

/** @param {HP_ShapeId[]} parts */
export function createContainer(parts) {
  const container = own(valueOf(havok.HP_Shape_CreateContainer()));
  for (const part of parts)
    havok.HP_Shape_AddChild(container, part, [vec3([0, 0, 0]), quat([0, 0, 0, 1]), vec3([1, 1, 1])]);
  return container;
}

/**
 * A pair of such shapes gets the same coefficients.
 * @param {HP_ShapeId} shape
 * @param {{friction: number, restitution: number}} coefficients
 */
export function setMaterial(shape, { friction, restitution }) {
  const { MINIMUM } = havok.MaterialCombine;
  havok.HP_Shape_SetMaterial(shape, [friction, friction, restitution, MINIMUM, MINIMUM]);
}

/** @param {Records.Vector} gravity */
export function createWorld(gravity = [0, 0, 0]) {
  const world = own(valueOf(havok.HP_World_Create()), havok.HP_World_Release);
  havok.HP_World_SetGravity(world, vec3(gravity));
  return world;
}

/**
 * Without damping or sleep.
 * @param {HP_WorldId} world
 * @param {HP_ShapeId} shape
 * @param {"STATIC" | "KINEMATIC" | "DYNAMIC"} type
 */
export function addBody(world, shape, type, position = [0, 0, 0], rotation = [0, 0, 0, 1]) {
  const body = own(valueOf(havok.HP_Body_Create()), havok.HP_Body_Release);
  havok.HP_Body_SetShape(body, shape);
  havok.HP_Body_SetMotionType(body, havok.MotionType[type]);
  havok.HP_Body_SetQTransform(body, [vec3(position), quat(rotation)]);
  havok.HP_World_AddBody(world, body, false);
  havok.HP_Body_SetLinearDamping(body, 0);
  havok.HP_Body_SetAngularDamping(body, 0);
  havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
  return own(body, () => havok.HP_World_RemoveBody(world, body));
}
