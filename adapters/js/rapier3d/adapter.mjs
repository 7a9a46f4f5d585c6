// Rapier 3D. The binding cannot edit a contact, so each one is staged as two overlapping balls.

import { impulseOperation, simultaneousOperation, touchingBalls } from "../shared/impacts.mjs";
import { serve } from "../shared/protocol.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { ANY_DISTANCE, configure, contactOf, settings, stepStaged } from "../shared/rapier.mjs";
import { inBodyAxes, principalInertia, rotate, rotationOf, worldTensor } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { inWorld, partsOf, pose3d } from "../shared/shapes.mjs";
import { fromXyz, negate, toXyz } from "../shared/vectors.mjs";
import { describeShape, own, rapier, scoped, toRotation, version } from "./binding.mjs";
import { stageScene } from "./scene.mjs";

/** @import { World } from "@dimforge/rapier3d-compat" */
/** @import * as Records from "../shared/records" */

const { RigidBodyDesc } = rapier;

const ORIGIN = { x: 0, y: 0, z: 0 };

const createWorld = () => own(new rapier.World(ORIGIN));

/** @param {Records.MassInput<Records.Shape3d>} input */
function mass3d({ shape, density }) {
  const world = createWorld();
  const body = world.createRigidBody(RigidBodyDesc.dynamic());
  for (const part of partsOf(shape)) world.createCollider(describeShape(part).setDensity(density), body);
  body.recomputeMassPropertiesFromColliders();
  const { x, y, z, w } = body.principalInertiaLocalFrame();
  const inertia = worldTensor(fromXyz(body.principalInertia()), [x, y, z, w]);
  return { mass: body.mass(), centroid: fromXyz(body.localCom()), inertia };
}

/** @param {Records.ContactInput<Records.Convex3d>} input */
function contact3d({ a, b }) {
  const world = createWorld();
  const [first, second] = [a, b].map((shape) => world.createCollider(describeShape(shape)));
  return contactOf(first.contactCollider(second, ANY_DISTANCE), fromXyz);
}

/** @param {Records.CastInput<Records.Convex3d>} input */
function cast3d({ a, b, translation }) {
  const world = createWorld();
  const target = world.createCollider(describeShape(a));
  if (isRay(b)) {
    const found = target.castRayAndGetNormal(new rapier.Ray(toXyz(b.center), toXyz(translation)), 1, true);
    return found ? castHit(found.timeOfImpact, { normal: fromXyz(found.normal) }) : NO_HIT;
  }
  const found = target.castCollider(
    ORIGIN,
    world.createCollider(describeShape(b)),
    toXyz(translation),
    0,
    1,
    true,
  );
  if (!found) return NO_HIT;
  // The witness and its normal are in the target's own frame.
  return castHit(found.time_of_impact, {
    normal: rotate(pose3d(a).rotation, fromXyz(found.normal1)),
    point: inWorld(a, fromXyz(found.witness1)),
  });
}

/**
 * @param {World} world
 * @param {Records.Body3d} given
 */
function createBody(world, given) {
  const { mass, position, velocity, angular_velocity: spin } = given;
  const { moments, frame } = principalInertia(given);
  const immovable = mass === 0 && moments.every((moment) => moment === 0);
  const desc = (immovable ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.dynamic())
    .setTranslation(position[0], position[1], position[2])
    .setRotation(toRotation(rotationOf(given)))
    .setLinvel(velocity[0], velocity[1], velocity[2])
    .setAngvel(toXyz(spin))
    .setCanSleep(false)
    // With neither mass nor inertia, a body would take its centre from its colliders.
    .setAdditionalMassProperties(mass, ORIGIN, toXyz(immovable ? [1, 1, 1] : moments), toRotation(frame));
  return world.createRigidBody(desc);
}

/** @param {Records.Impact<Records.Body3d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const world = createWorld();
  configure(world.integrationParameters, givenBodies);
  const bodies = givenBodies.map((given) => createBody(world, given));

  /** @type {Map<number, Records.Contact>} */
  const staged = new Map();
  for (const contact of contacts) {
    const { radius, centers } = touchingBalls(givenBodies, contact, "world");
    [contact.a, contact.b].forEach((body, side) => {
      const center = inBodyAxes(givenBodies[body], centers[side]);
      const ball = describeShape({ type: "sphere", center, radius })
        // No mass, and that at the body's centre: otherwise it is summed with the body's, which makes the
        // engine diagonalise the tensor again.
        .setMassProperties(0, toXyz(negate(center)), ORIGIN, toRotation([0, 0, 0, 1]))
        .setFriction(friction)
        .setRestitution(restitution)
        .setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
      staged.set(world.createCollider(ball, bodies[body]).handle, contact);
    });
  }
  stepStaged(world, own(new rapier.EventQueue(true)), staged, rapier.SolverFlags.COMPUTE_IMPULSE);
  return bodies.map((body) => ({
    velocity: fromXyz(body.linvel()),
    angular_velocity: fromXyz(body.angvel()),
  }));
}

await serve(
  { engine: "rapier3d", version, precision: "f32", settings: { ...settings, scenes: {} } },
  {
    mass3d: scoped(mass3d),
    contact3d: scoped(contact3d),
    cast3d: scoped(cast3d),
    impulse3d: scoped(impulseOperation(resolve)),
    simultaneous3d: scoped(simultaneousOperation(resolve)),
    motion3d: scoped(sceneOperation(stageScene)),
  },
);
