// crashcat, an engine in TypeScript. A contact is staged as two overlapping spheres.

import { ballsOfBodies, impulseOperation, isImmovable, simultaneousOperation } from "../shared/impacts.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { principalInertia, rotationOf } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { negate } from "../shared/vectors.mjs";
import { LAYER, crashcat, createWorld, quat, vec3, version } from "./binding.mjs";
import { SHARP, cast3d, contact3d, mass3d } from "./queries.mjs";
import { stageScene } from "./scene.mjs";

/** @import { Listener, World } from "crashcat" */
/** @import * as Records from "../shared/records" */

const { ContactValidateResult, MotionType, rigidBody } = crashcat;

const SOLVER = {
  minVelocityForRestitution: atDefaults ? 1 : 0,
  velocityIterations: atDefaults ? 10 : 1000,
  positionIterations: 0,
};
const BODY = {
  linearDamping: 0,
  angularDamping: 0,
  maxLinearVelocity: 1e100,
  maxAngularVelocity: 1e100,
  useManifoldReduction: false,
};
const TIME_STEP = 2 ** -100;
// Friction acts on each sphere's own surface, so the overlap must be as small as rounding allows.
const OVERLAP = 2 ** -50;

/**
 * Spheres about a centre of mass at the origin. Each keeps its label as its material.
 * @param {{center: Records.Vector, radius: number, label: number}[]} balls
 */
function createBalls(balls) {
  if (balls.length === 0) return crashcat.emptyShape.create();
  const children = balls.map(({ center, radius, label }) => ({
    shape: crashcat.sphere.create({ radius, materialId: label }),
    position: vec3(center),
    quaternion: quat([0, 0, 0, 1]),
  }));
  const shape = crashcat.compound.create({ children });
  return crashcat.offsetCenterOfMass.create({ shape, offset: vec3(negate(shape.centerOfMass)) });
}

/** @type {Listener} Lets a sphere touch only the other one that stands for the same contact. */
const listener = {
  onContactValidate: (_a, _b, _offset, { materialIdA, materialIdB }) =>
    materialIdA === materialIdB ? ContactValidateResult.ACCEPT_CONTACT : ContactValidateResult.REJECT_CONTACT,
};

/**
 * @param {World} world
 * @param {Records.Body3d} given
 * @param {Parameters<typeof createBalls>[0]} balls
 * @param {Records.Impact<Records.Body3d>} impact
 */
function addBody(world, given, balls, { friction, restitution }) {
  const body = rigidBody.create(world, {
    ...BODY,
    shape: createBalls(balls),
    objectLayer: LAYER,
    motionType: isImmovable(given) ? MotionType.KINEMATIC : MotionType.DYNAMIC,
    position: vec3(given.position),
    quaternion: quat(rotationOf(given)),
    friction,
    restitution,
  });
  const { moments, frame } = principalInertia(given);
  Object.assign(body.motionProperties, {
    invMass: given.mass && 1 / given.mass,
    invInertiaDiagonal: moments.map((moment) => moment && 1 / moment),
    inertiaRotation: frame,
  });
  rigidBody.setLinearVelocity(world, body, vec3(given.velocity));
  rigidBody.setAngularVelocity(world, body, vec3(given.angular_velocity));
  return body;
}

/** @param {Records.Impact<Records.Body3d>} impact */
function resolve(impact) {
  const world = createWorld([0, 0, 0], SOLVER);
  const balls = ballsOfBodies(impact, OVERLAP);
  const bodies = impact.bodies.map((given, index) => addBody(world, given, balls[index], impact));
  crashcat.updateWorld(world, listener, TIME_STEP);
  return bodies.map(({ motionProperties }) => ({
    velocity: motionProperties.linearVelocity,
    angular_velocity: motionProperties.angularVelocity,
  }));
}

await serve(
  {
    engine: "crashcat",
    version,
    precision: "f64",
    settings: { ...SOLVER, ...BODY, ...SHARP, timeStep: TIME_STEP, scenes: {} },
  },
  {
    mass3d,
    contact3d,
    cast3d,
    impulse3d: impulseOperation(resolve),
    simultaneous3d: simultaneousOperation(resolve),
    motion3d: sceneOperation(stageScene),
  },
);
