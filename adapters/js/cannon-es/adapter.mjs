// cannon-es. Its solver takes contact equations directly; stiff and slow to relax, they are rigid.

import { impulseOperation, leverArms, simultaneousOperation } from "../shared/impacts.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { Skip } from "../shared/answer.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { multiply, principalInertia, worldTensor } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { partsOf, pose3d } from "../shared/shapes.mjs";
import { addScaled, dot, fromXyz, negate, norm, subtract } from "../shared/vectors.mjs";
import { cannon, createShape, vec3, version } from "./binding.mjs";
import { stageScene } from "./scene.mjs";

/** @import { ContactEquation, FrictionEquation } from "cannon-es" */
/** @import * as Records from "../shared/records" */

const settings = {
  stiffness: 1e100,
  relaxation: 1e100,
  maxForce: Number.MAX_VALUE,
  iterations: { "one contact": atDefaults ? 10 : 1, "several contacts": atDefaults ? 10 : 1000 },
  tolerance: atDefaults ? 1e-7 : 0,
  timeStep: 1,
  scenes: {},
};

/**
 * The engine takes a body's origin for its centre of mass, and has no volume for a whole body.
 * @param {Records.Shape3d[]} parts
 */
function inertiaPerMass(parts) {
  const body = new cannon.Body({ mass: 1 });
  for (const part of parts) {
    const { center, rotation } = pose3d(part);
    body.addShape(createShape(part), vec3(center), new cannon.Quaternion(...rotation));
  }
  return { inertia_per_mass: worldTensor(fromXyz(body.inertia), [0, 0, 0, 1]) };
}

/** @param {Records.MassInput<Records.Shape3d>} input */
function mass3d({ shape, density }) {
  if (shape.type === "compound" || shape.type === "mesh") return inertiaPerMass(partsOf(shape));
  // The body is turned only after it has its shape, which is the order that suits the engine best.
  const solid = createShape(shape);
  const body = new cannon.Body({ mass: density * solid.volume(), shape: solid });
  return { mass: body.mass, inertia: worldTensor(fromXyz(body.inertia), pose3d(shape).rotation) };
}

/**
 * A plane's normal is its z axis.
 * @param {Records.Convex3d} shape
 */
function createPlacedBody(shape) {
  const { center, rotation } = pose3d(shape);
  const turn = shape.type === "plane" ? multiply(rotation, [-Math.SQRT1_2, 0, 0, Math.SQRT1_2]) : rotation;
  const body = new cannon.Body({
    mass: 1,
    position: vec3(center),
    quaternion: new cannon.Quaternion(...turn),
  });
  return body.addShape(createShape(shape));
}

/**
 * The deepest of the narrow phase's equations.
 * @param {Records.ContactInput<Records.Convex3d>} input
 */
function contact3d({ a, b }) {
  const [bodyA, bodyB] = [a, b].map(createPlacedBody);
  const world = new cannon.World();
  /** @type {ContactEquation[]} */
  const found = [];
  // For shapes of one type, the narrow phase makes the second body of a pair the equation's first.
  world.narrowphase.getContacts([bodyB], [bodyA], world, found, [], [], []);
  const contacts = found.map(({ bi, bj, ri, rj, ni }) => {
    const [first, second, normal] = [bi.position.vadd(ri), bj.position.vadd(rj), ni].map(fromXyz);
    const distance = dot(subtract(second, first), normal);
    return bi === bodyA
      ? { distance, normal, point_a: first, point_b: second }
      : { distance, normal: negate(normal), point_a: second, point_b: first };
  });
  return contacts.length === 0 ? NO_HIT : contacts.reduce((p, q) => (q.distance < p.distance ? q : p));
}

/** @param {Records.CastInput<Records.Convex3d>} input */
function cast3d({ a, b, translation }) {
  if (!isRay(b)) throw new Skip("the engine casts only rays");
  const world = new cannon.World();
  world.addBody(createPlacedBody(a));
  const found = new cannon.RaycastResult();
  if (!world.raycastClosest(vec3(b.center), vec3(addScaled(b.center, 1, translation)), {}, found))
    return NO_HIT;
  return castHit(found.distance / norm(translation), {
    normal: fromXyz(found.hitNormalWorld),
    point: fromXyz(found.hitPointWorld),
  });
}

/** @param {Records.Body3d} given */
function createBody(given) {
  const { moments, worldFrame } = principalInertia(given);
  const body = new cannon.Body({
    type: cannon.Body.DYNAMIC,
    mass: given.mass,
    position: vec3(given.position),
    quaternion: new cannon.Quaternion(...worldFrame),
    velocity: vec3(given.velocity),
    angularVelocity: vec3(given.angular_velocity),
  });
  body.inertia.copy(vec3(moments));
  body.invInertia.copy(vec3(moments.map((moment) => moment && 1 / moment)));
  body.updateInertiaWorld(true);
  return body;
}

/** @param {Records.Impact<Records.Body3d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const iterations = settings.iterations[contacts.length > 1 ? "several contacts" : "one contact"];
  const solver = Object.assign(new cannon.GSSolver(), { iterations, tolerance: settings.tolerance });
  const world = new cannon.World({ solver });
  world.narrowphase.currentContactMaterial = Object.assign(world.defaultContactMaterial, { friction });
  const bodies = givenBodies.map(createBody);
  for (const body of bodies) world.addBody(body);

  const shape = new cannon.Particle();
  for (const contact of contacts) {
    const [ri, rj] = leverArms(givenBodies, contact).map(vec3);
    const equation = new cannon.ContactEquation(bodies[contact.a], bodies[contact.b], settings.maxForce);
    Object.assign(equation, { ri, rj, ni: vec3(contact.normal), restitution, si: shape, sj: shape });
    /** @type {FrictionEquation[]} */
    const rows = [];
    world.narrowphase.createFrictionEquationsFromContact(equation, rows);
    for (const row of [...rows, equation]) {
      row.setSpookParams(settings.stiffness, settings.relaxation, settings.timeStep);
      solver.addEquation(row);
    }
  }
  solver.solve(settings.timeStep, world);
  return bodies.map((body) => ({
    velocity: fromXyz(body.velocity),
    angular_velocity: fromXyz(body.angularVelocity),
  }));
}

await serve(
  { engine: "cannon-es", version, precision: "f64", settings },
  {
    mass3d,
    contact3d,
    cast3d,
    impulse3d: impulseOperation(resolve),
    simultaneous3d: simultaneousOperation(resolve),
    motion3d: sceneOperation(stageScene),
  },
);
