// p2-es. Its solver takes contact equations directly; stiff and slow to relax, they are rigid.

import { MIXING_RULES, impulseOperation, leverArms, simultaneousOperation } from "../shared/impacts.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { Skip } from "../shared/answer.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { axisLength, partsOf } from "../shared/shapes.mjs";
import { addScaled, dot, negate, subtract } from "../shared/vectors.mjs";
import { createShapedBody, p2, setMotion, version } from "./binding.mjs";
import { stageScene } from "./scene.mjs";

/** @import { Body, ContactEquation } from "p2-es" */
/** @import * as Records from "../shared/records" */

const RIGID = { stiffness: 1e100, relaxation: 1e100 };
const SOLVER = atDefaults
  ? { iterations: 10, frictionIterations: 0, tolerance: 1e-7 }
  : { iterations: 2000, frictionIterations: 1, tolerance: 0 };
const TIME_STEP = 1;
const settings = {
  P2_ARRAY_TYPE: "Array",
  ...RIGID,
  ...SOLVER,
  contactSkinSize: 0,
  timeStep: TIME_STEP,
  scenes: { P2_ARRAY_TYPE: "Array" },
};

/**
 * @param {Body[]} bodies
 * @param {boolean} iterate whether there is more than one equation to satisfy
 */
function createWorld(bodies, iterate) {
  const solver = new p2.GSSolver(iterate || atDefaults ? SOLVER : { iterations: 1 });
  const world = new p2.World({ gravity: [0, 0], solver, islandSplit: false });
  world.applyDamping = false;
  Object.assign(world.defaultContactMaterial, RIGID, { friction: 0, contactSkinSize: 0 });
  for (const body of bodies) world.addBody(body);
  return world;
}

/** @param {Body} body */
const motionOf = (body) => ({ velocity: body.velocity, angular_velocity: body.angularVelocity });

/** @param {Records.MassInput<Records.Shape2d>} input */
function mass2d({ shape, density }) {
  const body = createShapedBody(partsOf(shape), density);
  return { mass: body.mass, centroid: body.position, inertia: body.inertia };
}

/** @param {Records.Shape2d[]} shapes */
function requireRepeatableContact(shapes) {
  if (shapes.some((shape) => shape.type === "capsule" && axisLength(shape) === 0)) {
    throw new Skip("for a capsule of zero length, the narrow phase uses a direction left by an earlier call");
  }
}

/**
 * @param {ContactEquation} equation
 * @param {Body} bodyA
 */
function contactOf(equation, bodyA) {
  const first = addScaled([...equation.bodyA.position], 1, [...equation.contactPointA]);
  const second = addScaled([...equation.bodyB.position], 1, [...equation.contactPointB]);
  const normal = [...equation.normalA];
  const distance = dot(subtract(second, first), normal);
  return equation.bodyA === bodyA
    ? { distance, normal, point_a: first, point_b: second }
    : { distance, normal: negate(normal), point_a: second, point_b: first };
}

/** @param {Records.ContactInput<Records.Shape2d>} input */
function contact2d({ a, b }) {
  requireRepeatableContact([a, b]);
  const bodies = [a, b].map((shape) => createShapedBody([shape], 1));
  const world = createWorld(bodies, false);
  world.solveConstraints = false;
  /** @type {ReturnType<typeof contactOf>[]} */
  let contacts = [];
  world.on("preSolve", ({ contactEquations }) => {
    contacts = contactEquations.map((equation) => contactOf(equation, bodies[0]));
  });
  world.step(TIME_STEP);
  if (contacts.length === 0) return NO_HIT;
  return contacts.reduce((p, q) => (q.distance < p.distance ? q : p));
}

/** @param {Records.CastInput<Records.Shape2d>} input */
function cast2d({ a, b, translation }) {
  if (!isRay(b)) throw new Skip("the engine casts only rays");
  const to = addScaled(b.center, 1, translation);
  const [ray, found] = [new p2.Ray({ from: b.center, to, mode: p2.Ray.CLOSEST }), new p2.RaycastResult()];
  if (!createWorld([createShapedBody([a], 1)], false).raycast(found, ray)) return NO_HIT;
  return castHit(found.fraction, { normal: [...found.normal] });
}

/** @param {Records.CollideInput} input */
function collide2d({ a, b, combine = "min" }) {
  requireRepeatableContact([a.shape, b.shape]);
  const bodies = [a, b].map((given) => setMotion(createShapedBody([given.shape], given.density), given));
  const world = createWorld(bodies, true);
  world.defaultContactMaterial.restitution = MIXING_RULES[combine](a.restitution, b.restitution);
  world.step(TIME_STEP);
  return { a: motionOf(bodies[0]), b: motionOf(bodies[1]) };
}

/** @param {Records.Body2d} given */
function createBody({ mass, inertia, position, ...motion }) {
  const body = new p2.Body({ mass: 1, position });
  Object.assign(body, { mass, inertia, invMass: mass && 1 / mass, invInertia: inertia && 1 / inertia });
  return setMotion(body, motion);
}

/**
 * With no force of its own, it is bounded by the solver's `frictionIterations` estimate of the normal force.
 * @param {ContactEquation} contact
 * @param {number} frictionCoefficient
 */
function frictionEquation(contact, frictionCoefficient) {
  const { bodyA, bodyB, contactPointA, contactPointB, normalA } = contact;
  return Object.assign(new p2.FrictionEquation(bodyA, bodyB, 0), RIGID, {
    contactPointA,
    contactPointB,
    t: p2.vec2.rotate90cw(p2.vec2.create(), normalA),
    contactEquations: [contact],
    frictionCoefficient,
  });
}

/** @param {Records.Impact<Records.Body2d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const bodies = givenBodies.map(createBody);
  const world = createWorld(bodies, friction > 0 || contacts.length > 1);
  for (const contact of contacts) {
    const [contactPointA, contactPointB] = leverArms(givenBodies, contact);
    const equation = Object.assign(new p2.ContactEquation(bodies[contact.a], bodies[contact.b]), RIGID, {
      contactPointA,
      contactPointB,
      normalA: contact.normal,
      restitution,
      firstImpact: true,
    });
    world.solver.addEquation(equation);
    if (friction > 0) world.solver.addEquation(frictionEquation(equation, friction));
  }
  world.solver.solve(TIME_STEP, world);
  return bodies.map(motionOf);
}

await serve(
  { engine: "p2-es", version, precision: "f64", settings },
  {
    mass2d,
    contact2d,
    cast2d,
    impulse2d: impulseOperation(resolve),
    collide2d,
    simultaneous2d: simultaneousOperation(resolve),
    motion2d: sceneOperation(stageScene),
  },
);
