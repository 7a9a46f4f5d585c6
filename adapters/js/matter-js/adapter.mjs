// matter-js. Contacts go straight to Matter.Resolver, so that no body moves before it is solved.

import { MIXING_RULES, impulseOperation, sharedPoint, simultaneousOperation } from "../shared/impacts.mjs";
import { NO_HIT } from "../shared/queries.mjs";
import { Skip } from "../shared/answer.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { partsOf } from "../shared/shapes.mjs";
import { fromXy, negate, toXy } from "../shared/vectors.mjs";
import { createShapedBody, matter, version } from "./binding.mjs";
import { sceneSettings, stageScene } from "./scene.mjs";

/** @import * as Records from "../shared/records" */

const { Body, Collision, Pair, Resolver, Vector } = matter;

const settings = {
  // A velocity is kept as position - positionPrev. Over a long step, the position costs it no digits.
  delta: (1000 / 60) * 2 ** 60,
  // The default. One pass would give a single impact exactly, and hide that a slow one loses its bounce.
  velocityIterations: 4,
  inelasticVelocityIterations: atDefaults ? 4 : 2000,
  scenes: sceneSettings,
};

/**
 * @param {Matter.Body} body
 * @param {Records.Motion2d} motion
 */
function setMotion(body, motion) {
  Body.set(body, { deltaTime: settings.delta, friction: 0 });
  Body.setVelocity(body, toXy(motion.velocity));
  Body.setAngularVelocity(body, motion.angular_velocity);
}

/** @param {Matter.Body} body */
const motionOf = (body) => ({
  velocity: fromXy(Body.getVelocity(body)),
  angular_velocity: Body.getAngularVelocity(body),
});

/**
 * @param {Matter.Collision[]} collisions
 * @param {number} restitution
 */
function solve(collisions, restitution) {
  const pairs = collisions
    .filter(({ bodyA, bodyB }) => !bodyA.isStatic || !bodyB.isStatic)
    .map((collision) => Object.assign(Pair.create(collision, 0), { restitution }));
  const iterate =
    restitution === 0 && collisions.flatMap(({ supports }) => supports.filter(Boolean)).length > 1;
  const iterations = iterate ? settings.inelasticVelocityIterations : settings.velocityIterations;
  for (let i = 0; i < iterations; i++) Resolver.solveVelocity(pairs, settings.delta);
}

/** @param {Records.MassInput<Records.Shape2d>} input */
function mass2d({ shape, density }) {
  const parts = partsOf(shape).map((part) => createShapedBody(part, density));
  const body = parts.length === 1 ? parts[0] : Body.create({ parts });
  return { mass: body.mass, centroid: fromXy(body.position), inertia: body.inertia };
}

/**
 * Gives no points: a collision's supports are vertices of either body, with no partner on the other.
 * @param {Records.ContactInput<Records.Shape2d>} input
 */
function contact2d({ a, b }) {
  const collision = Collision.collides(createShapedBody(a, 1), createShapedBody(b, 1));
  if (!collision) return NO_HIT;
  return { distance: -collision.depth, normal: negate(fromXy(collision.normal)) };
}

/** @param {Records.CollideInput} input */
function collide2d({ a, b, combine = "min" }) {
  const [bodyA, bodyB] = [a, b].map((given) => {
    const body = createShapedBody(given.shape, given.density || 1);
    if (given.density === 0) Body.setStatic(body, true);
    setMotion(body, given);
    return body;
  });
  const collision = Collision.collides(bodyA, bodyB);
  if (collision) solve([collision], MIXING_RULES[combine](a.restitution, b.restitution));
  return { a: motionOf(bodyA), b: motionOf(bodyB) };
}

/** @param {Records.Body2d} given */
function createBody(given) {
  const body = Body.create({
    position: toXy(given.position),
    isStatic: given.mass === 0 && given.inertia === 0,
  });
  Body.setMass(body, given.mass || Infinity);
  Body.setInertia(body, given.inertia || Infinity);
  setMotion(body, given);
  return body;
}

/** @param {Records.Impact<Records.Body2d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  if (friction > 0) throw new Skip("the engine's friction is not Coulomb's: it ignores the normal impulse");
  const bodies = givenBodies.map(createBody);
  const collisions = contacts.map((contact) => {
    // Matter's normal points from b to a.
    const normal = toXy(negate(contact.normal));
    return Object.assign(Collision.create(bodies[contact.a], bodies[contact.b]), {
      normal,
      tangent: Vector.perp(normal),
      supports: [toXy(sharedPoint(contact)), null],
      supportCount: 1,
    });
  });
  solve(collisions, restitution);
  return bodies.map(motionOf);
}

await serve(
  { engine: "matter-js", version, precision: "f64", settings },
  {
    mass2d,
    contact2d,
    impulse2d: impulseOperation(resolve),
    collide2d,
    simultaneous2d: simultaneousOperation(resolve),
    motion2d: sceneOperation(stageScene),
  },
);
