// Loads PhysX, and makes its geometries, actors and scenes.

import load from "physx-js-webidl";

import { Skip } from "../shared/answer.mjs";
import { ownership } from "../shared/ownership.mjs";
import { multiply } from "../shared/rotations.mjs";
import { axisLength, hullPoints, pose3d } from "../shared/shapes.mjs";

/** @import PhysX from "physx-js-webidl" */
/** @import * as Records from "../shared/records" */

export const px = await load();
export const { own, scoped } = ownership(px.destroy);

/**
 * The binding keeps a class's static functions on its prototype, which its types do not say.
 * @type {<Class extends {prototype: object}>(type: Class) => Class}
 */
export const statics = (type) => /** @type {any} */ (type.prototype);

/** @type {<Released extends {release(): void}>(object: Released) => Released} */
export const released = (object) => own(object, () => object.release());

const scale = new px.PxTolerancesScale();
const foundation = px.CreateFoundation(
  px.PHYSICS_VERSION,
  new px.PxDefaultAllocator(),
  new px.PxDefaultErrorCallback(),
);
export const physics = px.CreatePhysics(px.PHYSICS_VERSION, foundation, scale);
const dispatcher = px.DefaultCpuDispatcherCreate(0);
const cooking = new px.PxCookingParams(scale);

/** @param {Records.Vector} vector */
export const vec3 = ([x, y, z]) => own(new px.PxVec3(x, y, z));

/** @param {PhysX.PxQuat} rotation */
export const fromQuat = ({ x, y, z, w }) => [x, y, z, w];

/** @type {(position: Records.Vector, rotation?: Records.Quaternion) => PhysX.PxTransform} */
export const transform = (position, [x, y, z, w] = [0, 0, 0, 1]) =>
  own(new px.PxTransform(vec3(position), own(new px.PxQuat(x, y, z, w))));

export const X_ONTO_Y = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

/**
 * PhysX lays a shape's axis, or a plane's normal, along x.
 * @param {Records.Shape3d} shape
 */
export function poseOf(shape) {
  const { center, rotation } = pose3d(shape);
  return transform(center, "p0" in shape || shape.type === "plane" ? multiply(rotation, X_ONTO_Y) : rotation);
}

/** @param {Records.Vector[]} points */
function cookHull(points) {
  const list = own(new px.PxArray_PxVec3());
  for (const point of points) list.pushBack(vec3(point));
  const desc = own(new px.PxConvexMeshDesc());
  Object.assign(desc.points, { count: points.length, stride: 12, data: list.begin() });
  desc.flags = own(new px.PxConvexFlags(px.PxConvexFlagEnum.eCOMPUTE_CONVEX));
  const mesh = px.CreateConvexMesh(cooking, desc);
  if (!mesh || /** @type {any} */ (mesh).ptr === 0)
    throw new Skip("the engine refuses a hull this small or flat");
  return new px.PxConvexMeshGeometry(released(mesh));
}

/** @param {Records.Shape3d} shape */
function describe(shape) {
  const cores = statics(px.PxConvexCoreGeometryFactory);
  switch (shape.type) {
    case "sphere":
      return own(new px.PxSphereGeometry(shape.radius));
    case "capsule":
      return own(new px.PxCapsuleGeometry(shape.radius, axisLength(shape) / 2));
    case "box":
      return own(new px.PxBoxGeometry(shape.half_extents[0], shape.half_extents[1], shape.half_extents[2]));
    case "plane":
      return own(new px.PxPlaneGeometry());
    case "cylinder":
      return own(
        cores.createFromCylinder(own(new px.PxConvexCoreCylinder(axisLength(shape), shape.radius)), 0),
      );
    case "cone":
      return own(cores.createFromCone(own(new px.PxConvexCoreCone(axisLength(shape), shape.radius)), 0));
    case "ellipsoid":
      return own(
        cores.createFromEllipsoid(
          own(new px.PxConvexCoreEllipsoid(shape.radii[0], shape.radii[1], shape.radii[2])),
          0,
        ),
      );
    default:
      return own(cookHull(hullPoints(shape)));
  }
}

/**
 * Without the radius of a rounded box or hull.
 * @param {Records.Shape3d} shape
 */
export function createGeometry(shape) {
  const geometry = describe(shape);
  if (!statics(px.PxGeometryQuery).isValid(geometry))
    throw new Skip("the engine refuses a shape without extent");
  return geometry;
}

/**
 * A pair of equal materials has the same coefficients.
 * @param {{friction: number, restitution: number}} coefficients
 */
export const createMaterial = ({ friction, restitution }) =>
  released(physics.createMaterial(friction, friction, restitution));

/**
 * @param {PhysX.PxRigidActor} actor
 * @param {Records.Shape3d} shape in the actor's frame
 * @param {PhysX.PxMaterial} material
 * @param {number} group a bit: only shapes that share it collide
 */
export function attach(actor, shape, material, group = 1) {
  const made = statics(px.PxRigidActorExt).createExclusiveShape(actor, createGeometry(shape), material);
  made.setLocalPose(poseOf(shape));
  made.setSimulationFilterData(
    own(new px.PxFilterData(group, group, px.PxPairFlagEnum.eDETECT_CCD_CONTACT, 0)),
  );
}

/**
 * Without damping or sleep.
 * @param {PhysX.PxTransform} pose
 */
export function createDynamic(pose) {
  const body = released(physics.createRigidDynamic(pose));
  body.setAngularDamping(0);
  body.setSleepThreshold(0);
  return body;
}

/**
 * @param {Records.Vector} gravity
 * @param {(desc: PhysX.PxSceneDesc) => void} change
 */
export function createScene(gravity, change) {
  const desc = Object.assign(own(new px.PxSceneDesc(scale)), {
    gravity: vec3(gravity),
    cpuDispatcher: dispatcher,
    filterShader: px.DefaultFilterShader(),
  });
  change(desc);
  return released(physics.createScene(desc));
}

/**
 * @param {PhysX.PxScene} scene
 * @param {number} step
 */
export function advance(scene, step) {
  scene.simulate(step);
  scene.fetchResults(true);
}
