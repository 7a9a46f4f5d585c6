// Rapier 2D. The binding cannot edit a contact, so each one is staged as two overlapping balls.

import { impulseOperation, simultaneousOperation, touchingBalls } from "../shared/impacts.mjs";
import { Skip } from "../shared/answer.mjs";
import { serve } from "../shared/protocol.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { ANY_DISTANCE, configure, contactOf, settings, stepStaged } from "../shared/rapier.mjs";
import { partsOf } from "../shared/shapes.mjs";
import { addScaled, fromXy, toXy } from "../shared/vectors.mjs";
import { describeShape, own, rapier, scoped, version } from "./binding.mjs";
import { stageScene } from "./scene.mjs";

/** @import { RigidBody, World } from "@dimforge/rapier2d-compat" */
/** @import * as Records from "../shared/records" */

const { CoefficientCombineRule, RigidBodyDesc } = rapier;

const ORIGIN = { x: 0, y: 0 };

/** @type {Partial<Record<Records.Combine, number>>} */
const COMBINE_RULES = {
  min: CoefficientCombineRule.Min,
  max: CoefficientCombineRule.Max,
  average: CoefficientCombineRule.Average,
  multiply: CoefficientCombineRule.Multiply,
};

const createWorld = () => own(new rapier.World(ORIGIN));

/**
 * @param {boolean} immovable
 * @param {Records.Motion2d} motion
 */
function describeBody(immovable, { velocity, angular_velocity: spin }) {
  const desc = immovable ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.dynamic();
  return desc.setLinvel(velocity[0], velocity[1]).setAngvel(spin).setCanSleep(false);
}

/** @param {RigidBody} body */
const motionOf = (body) => ({ velocity: fromXy(body.linvel()), angular_velocity: body.angvel() });

/** @param {Records.MassInput<Records.Shape2d>} input */
function mass2d({ shape, density }) {
  const world = createWorld();
  const body = world.createRigidBody(RigidBodyDesc.dynamic());
  for (const part of partsOf(shape)) world.createCollider(describeShape(part).setDensity(density), body);
  body.recomputeMassPropertiesFromColliders();
  return { mass: body.mass(), centroid: fromXy(body.localCom()), inertia: body.principalInertia() };
}

/** @param {Records.ContactInput<Records.Shape2d>} input */
function contact2d({ a, b }) {
  const world = createWorld();
  const [first, second] = [a, b].map((shape) => world.createCollider(describeShape(shape)));
  return contactOf(first.contactCollider(second, ANY_DISTANCE), fromXy);
}

/** @param {Records.CastInput<Records.Shape2d>} input */
function cast2d({ a, b, translation }) {
  const world = createWorld();
  const target = world.createCollider(describeShape(a));
  if (isRay(b)) {
    const found = target.castRayAndGetNormal(new rapier.Ray(toXy(b.center), toXy(translation)), 1, true);
    return found ? castHit(found.timeOfImpact, { normal: fromXy(found.normal) }) : NO_HIT;
  }
  const found = target.castCollider(
    ORIGIN,
    world.createCollider(describeShape(b)),
    toXy(translation),
    0,
    1,
    true,
  );
  if (!found) return NO_HIT;
  // The witness and its normal are in the target's own frame.
  const [cos, sin] = [Math.cos(target.rotation()), Math.sin(target.rotation())];
  const [normal, arm] = [found.normal1, found.witness1].map(({ x, y }) => [
    cos * x - sin * y,
    sin * x + cos * y,
  ]);
  return castHit(found.time_of_impact, { normal, point: addScaled(fromXy(target.translation()), 1, arm) });
}

/** @param {Records.CollideInput} input */
function collide2d({ a, b, combine = "min" }) {
  const rule = COMBINE_RULES[combine];
  if (rule === undefined) throw new Skip(`the binding has no ${combine} rule for restitution`);
  const world = createWorld();
  configure(world.integrationParameters, [a, b]);
  const bodies = [a, b].map((given) => {
    const body = world.createRigidBody(describeBody(given.density === 0, given));
    // An immovable body still turns about its centroid, which takes a density to find.
    const collider = describeShape(given.shape)
      .setDensity(given.density || 1)
      .setFriction(0);
    world.createCollider(collider.setRestitution(given.restitution).setRestitutionCombineRule(rule), body);
    return body;
  });
  world.step();
  return { a: motionOf(bodies[0]), b: motionOf(bodies[1]) };
}

/**
 * @param {World} world
 * @param {Records.Body2d} given
 */
function createBody(world, given) {
  const immovable = given.mass === 0 && given.inertia === 0;
  const desc = describeBody(immovable, given).setTranslation(given.position[0], given.position[1]);
  // With neither mass nor inertia, a body would take its centre from its colliders.
  return world.createRigidBody(
    desc.setAdditionalMassProperties(given.mass, ORIGIN, immovable ? 1 : given.inertia),
  );
}

/** @param {Records.Impact<Records.Body2d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const world = createWorld();
  configure(world.integrationParameters, givenBodies);
  const bodies = givenBodies.map((given) => createBody(world, given));

  /** @type {Map<number, Records.Contact>} the contact that each collider stands for */
  const staged = new Map();
  for (const contact of contacts) {
    const { radius, centers } = touchingBalls(givenBodies, contact, "world");
    [contact.a, contact.b].forEach((body, side) => {
      const ball = describeShape({ type: "circle", center: centers[side], radius }).setDensity(0);
      ball
        .setFriction(friction)
        .setRestitution(restitution)
        .setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
      staged.set(world.createCollider(ball, bodies[body]).handle, contact);
    });
  }
  stepStaged(world, own(new rapier.EventQueue(true)), staged, rapier.SolverFlags.COMPUTE_IMPULSE);
  return bodies.map(motionOf);
}

await serve(
  { engine: "rapier2d", version, precision: "f32", settings: { ...settings, scenes: {} } },
  {
    mass2d: scoped(mass2d),
    contact2d: scoped(contact2d),
    cast2d: scoped(cast2d),
    impulse2d: scoped(impulseOperation(resolve)),
    collide2d: scoped(collide2d),
    simultaneous2d: scoped(simultaneousOperation(resolve)),
    motion2d: scoped(sceneOperation(stageScene)),
  },
);
