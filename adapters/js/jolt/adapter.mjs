// Jolt, through JoltPhysics.js. A contact listener cannot edit a manifold, so a contact is staged as two
// overlapping spheres.

import { ballsOfBodies, impulseOperation, isImmovable, simultaneousOperation } from "../shared/impacts.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { isTensor, rotationOf } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { partsOf } from "../shared/shapes.mjs";
import { fromVec3, jolt, own, position, quat, scoped, vec3, version } from "./binding.mjs";
import { cast3d, contact3d } from "./queries.mjs";
import { stageScene } from "./scene.mjs";
import { CONVEX_RADIUS, HULL_TOLERANCE, createBalls, createShape } from "./shapes.mjs";
import { LAYER, addToSimulation, createSimulation } from "./simulation.mjs";

/** @import Jolt from "jolt-physics" */
/** @import * as Records from "../shared/records" */

const PHYSICS = {
  mMinVelocityForRestitution: atDefaults ? 1 : 0,
  mNumPositionSteps: 0,
  mConstraintWarmStart: false,
  mUseBodyPairContactCache: false,
  mAllowSleeping: false,
  mUseManifoldReduction: false,
};
const BODY = { mLinearDamping: 0, mAngularDamping: 0, mMaxLinearVelocity: 1e18, mMaxAngularVelocity: 1e18 };
const VELOCITY_STEPS = atDefaults
  ? { "one contact": 10, friction: 10, "several contacts": 10 }
  : { "one contact": 2, friction: 50, "several contacts": 1000 };
const TIME_STEP = 2 ** -60;
const settings = {
  ...PHYSICS,
  ...BODY,
  mNumVelocitySteps: VELOCITY_STEPS,
  timeStep: TIME_STEP,
  mConvexRadius: CONVEX_RADIUS,
  mHullTolerance: HULL_TOLERANCE,
  scenes: {},
};

// Friction acts on each sphere's own surface, so the overlap lengthens its lever arm, and must be as small as
// rounding allows.
const ROUGH_OVERLAP = 2 ** -21;
const AXES = [0, 1, 2];
const UNTURNED = [0, 0, 0, 1];

/**
 * The contact that a body's sphere stands for.
 * @param {number} body a pointer
 * @param {Jolt.SubShapeID} sphere
 */
const contactAt = (body, sphere) => jolt.wrapPointer(body, jolt.Body).GetShape().GetSubShapeUserData(sphere);

/** Lets a sphere touch only the other one that stands for the same contact. */
function createListener() {
  const listener = new jolt.ContactListenerJS();
  /** @type {(first: number, second: number, offset: number, found: number) => number} */
  listener.OnContactValidate = (first, second, _offset, found) => {
    const { mSubShapeID1, mSubShapeID2 } = jolt.wrapPointer(found, jolt.CollideShapeResult);
    const staged = contactAt(first, mSubShapeID1) === contactAt(second, mSubShapeID2);
    return staged ? jolt.ValidateResult_AcceptContact : jolt.ValidateResult_RejectContact;
  };
  listener.OnContactAdded = listener.OnContactPersisted = listener.OnContactRemoved = () => {};
  return listener;
}

// With its caches off, it keeps nothing from one case to the next.
const simulation = createSimulation(PHYSICS);
simulation.GetPhysicsSystem().SetContactListener(createListener());

/** @param {Records.MassInput<Records.Shape3d>} input */
function mass3d({ shape, density }) {
  const solid = createShape(partsOf(shape), density);
  const { mMass: mass, mInertia: tensor } = solid.GetMassProperties();
  const inertia = AXES.map((axis) => fromVec3(tensor.GetColumn3(axis)));
  return { mass, centroid: fromVec3(solid.GetCenterOfMass()), inertia };
}

/**
 * @param {Records.Body3d} given
 * @param {Jolt.Shape} shape
 * @param {Records.Impact<Records.Body3d>} impact
 */
function describeBody(given, shape, { restitution, friction }) {
  const type = isImmovable(given) ? jolt.EMotionType_Kinematic : jolt.EMotionType_Dynamic;
  const description = own(
    new jolt.BodyCreationSettings(shape, position(given.position), quat(rotationOf(given)), type, LAYER),
  );
  Object.assign(description, BODY, {
    mLinearVelocity: vec3(given.velocity),
    mAngularVelocity: vec3(given.angular_velocity),
    mFriction: friction,
    mRestitution: restitution,
    mOverrideMassProperties: jolt.EOverrideMassProperties_MassAndInertiaProvided,
  });
  const properties = description.mMassPropertiesOverride;
  properties.mMass = given.mass || 1;
  properties.mInertia = jolt.Mat44.prototype.sIdentity();
  const { inertia } = given;
  if (isTensor(inertia)) for (const axis of AXES) properties.mInertia.SetColumn3(axis, vec3(inertia[axis]));
  return description;
}

/**
 * @param {Records.Body3d} given
 * @param {Jolt.BodyCreationSettings} description
 * @param {number} index
 */
function addBody(given, description, index) {
  const body = addToSimulation(simulation, description, index);
  const motion = body.GetMotionProperties();
  if (given.mass === 0) motion.SetInverseMass(0);
  if (given.inertia.flat().every((entry) => entry === 0))
    motion.SetInverseInertia(vec3([0, 0, 0]), quat(UNTURNED));
  else if (!isTensor(given.inertia))
    motion.SetInverseInertia(vec3(given.inertia.map((moment) => moment && 1 / moment)), quat(UNTURNED));
  return body;
}

/** @param {Records.Impact<Records.Body3d>} impact */
function resolve(impact) {
  const { bodies: givenBodies, contacts, friction } = impact;
  const kind = contacts.length > 1 ? "several contacts" : friction > 0 ? "friction" : "one contact";
  const physics = Object.assign(own(new jolt.PhysicsSettings()), PHYSICS);
  physics.mNumVelocitySteps = VELOCITY_STEPS[kind];
  simulation.GetPhysicsSystem().SetPhysicsSettings(physics);

  const balls = ballsOfBodies(impact, friction > 0 ? ROUGH_OVERLAP : undefined);
  const bodies = givenBodies.map((given, index) =>
    addBody(given, describeBody(given, createBalls(balls[index]), impact), index),
  );
  simulation.Step(TIME_STEP, 1);
  return bodies.map((body) => ({
    velocity: fromVec3(body.GetLinearVelocity()),
    angular_velocity: fromVec3(body.GetAngularVelocity()),
  }));
}

await serve(
  { engine: "jolt", version: `jolt-physics ${version}`, precision: "f32", settings },
  {
    mass3d: scoped(mass3d),
    contact3d: scoped(contact3d),
    cast3d: scoped(cast3d),
    impulse3d: scoped(impulseOperation(resolve)),
    simultaneous3d: scoped(simultaneousOperation(resolve)),
    motion3d: scoped(sceneOperation(stageScene)),
  },
);
