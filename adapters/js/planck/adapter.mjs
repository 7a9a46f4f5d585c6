// planck, a port of Box2D 2. Its solver takes any manifold that a pre-solve listener leaves in a contact.

import {
  MIXING_RULES,
  impulseOperation,
  leverArms,
  sharedPoint,
  simultaneousOperation,
} from "../shared/impacts.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { deepestContact, partsOf } from "../shared/shapes.mjs";
import { addScaled, fromXy, negate, norm, toXy } from "../shared/vectors.mjs";
import { createShape, planck, version } from "./binding.mjs";
import { stageScene } from "./scene.mjs";

/** @import { Body, Fixture, World } from "planck" */
/** @import * as Records from "../shared/records" */

const settings = {
  velocityThreshold: atDefaults ? planck.Settings.velocityThreshold : 0,
  maxPolygonVertices: 1024,
  polygonRadius: atDefaults ? planck.Settings.polygonRadius : 0,
  timeStep: 2 ** -100,
  velocityIterations: atDefaults ? 8 : 2000,
  positionIterations: 0,
  immovableMass: 1e100,
  scenes: {},
};
planck.Settings.maxPolygonVertices = settings.maxPolygonVertices;

const ORIGIN = { x: 0, y: 0 };

function createWorld() {
  planck.Settings.velocityThreshold = settings.velocityThreshold;
  return new planck.World({ allowSleep: false, warmStarting: false, continuousPhysics: false });
}

/**
 * Without the skin that planck gives a polygon.
 * @param {Records.Shape2d} shape
 */
function createBareShape(shape) {
  const made = createShape(shape);
  if (shape.type === "polygon") made.m_radius = settings.polygonRadius;
  return made;
}

/**
 * @param {World} world
 * @param {Records.Shape2d[]} shapes
 * @param {number} density
 */
function createShapedBody(world, shapes, density) {
  const body = world.createDynamicBody();
  for (const shape of shapes) body.createFixture(createBareShape(shape), { density, friction: 0 });
  return body;
}

/**
 * @param {Body} body
 * @param {Records.Motion2d} motion
 */
function setMotion(body, motion) {
  body.setLinearVelocity(toXy(motion.velocity));
  body.setAngularVelocity(motion.angular_velocity);
}

/** @param {Body} body */
const motionOf = (body) => ({
  velocity: fromXy(body.getLinearVelocity()),
  angular_velocity: body.getAngularVelocity(),
});

/** @param {Records.MassInput<Records.Shape2d>} input */
function mass2d({ shape, density }) {
  const body = createShapedBody(createWorld(), partsOf(shape), density);
  const [mass, center] = [body.getMass(), body.getLocalCenter()];
  // planck reports inertia about the body's origin.
  return { mass, centroid: fromXy(center), inertia: body.getInertia() - mass * center.lengthSquared() };
}

/**
 * planck's distance query, which gives no normal and no depth.
 * @param {Records.ContactInput<Records.Shape2d>} input
 */
function closestPoints({ a, b }) {
  const [query, found] = [new planck.DistanceInput(), new planck.DistanceOutput()];
  query.proxyA.set(createBareShape(a), 0);
  query.proxyB.set(createBareShape(b), 0);
  query.useRadii = true;
  planck.Distance(found, new planck.SimplexCache(), query);
  return { distance: found.distance, point_a: fromXy(found.pointA), point_b: fromXy(found.pointB) };
}

/** @param {Records.ContactInput<Records.Shape2d>} input */
function contact2d(input) {
  const world = createWorld();
  const [bodyA] = [input.a, input.b].map((shape) => createShapedBody(world, [shape], 1));
  world.step(0);
  const contact = world.getContactList();
  const manifold = contact?.getWorldManifold(null);
  if (!contact || !manifold) return closestPoints(input);
  const points = manifold.points
    .slice(0, manifold.pointCount)
    .map((point, i) => ({ point: fromXy(point), separation: manifold.separations[i] }));
  return deepestContact(points, fromXy(manifold.normal), contact.getFixtureA().getBody() !== bodyA);
}

/** @param {Records.CastInput<Records.Shape2d>} input */
function cast2d({ a, b, translation }) {
  if (isRay(b)) {
    const ray = { p1: toXy(b.center), p2: toXy(addScaled(b.center, 1, translation)), maxFraction: 1 };
    const found = { fraction: 0, normal: new planck.Vec2() };
    const hit = createBareShape(a).rayCast(found, ray, planck.Transform.identity(), 0);
    return hit ? castHit(found.fraction, { normal: fromXy(found.normal) }) : NO_HIT;
  }
  const [query, found] = [new planck.ShapeCastInput(), new planck.ShapeCastOutput()];
  query.proxyA.set(createBareShape(a), 0);
  query.proxyB.set(createBareShape(b), 0);
  query.translationB.setVec2(toXy(translation));
  if (!planck.ShapeCast(found, query)) return NO_HIT;
  return castHit(found.lambda, { normal: fromXy(found.normal), point: fromXy(found.point) });
}

/** @param {Records.CollideInput} input */
function collide2d({ a, b, combine = "min" }) {
  const world = createWorld();
  const bodies = [a, b].map((given) => {
    const body = createShapedBody(world, [given.shape], given.density || 1);
    if (given.density === 0) {
      body.setMassData({ mass: settings.immovableMass, center: body.getLocalCenter().clone(), I: 0 });
    }
    setMotion(body, given);
    return body;
  });
  world.on("pre-solve", (contact) => {
    contact.setEnabled(a.density > 0 || b.density > 0);
    contact.setRestitution(MIXING_RULES[combine](a.restitution, b.restitution));
  });
  world.step(settings.timeStep, settings.velocityIterations, settings.positionIterations);
  return { a: motionOf(bodies[0]), b: motionOf(bodies[1]) };
}

/**
 * @param {World} world
 * @param {Records.Body2d} given
 */
function createBody(world, given) {
  const type = given.mass === 0 && given.inertia === 0 ? "kinematic" : "dynamic";
  const body = world.createBody({ type, position: toXy(given.position) });
  // A dynamic body of mass 0 would be given mass 1.
  body.setMassData({ mass: given.mass || settings.immovableMass, center: ORIGIN, I: given.inertia });
  setMotion(body, given);
  return body;
}

/** @param {Records.Impact<Records.Body2d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const world = createWorld();
  const bodies = givenBodies.map((given) => createBody(world, given));

  // Each contact is two circles centred on its point, in a collision group of their own.
  /** @type {Map<Fixture, Records.Vector>} */
  const outwardNormals = new Map();
  contacts.forEach((contact, index) => {
    const arms = leverArms(givenBodies, contact);
    const radius = Math.max(norm(sharedPoint(contact)), ...arms.map(norm), 1e-100) / 1024;
    const options = { filterGroupIndex: index + 1, filterMaskBits: 0, friction, restitution };
    [contact.a, contact.b].forEach((body, side) => {
      const fixture = bodies[body].createFixture(new planck.CircleShape(toXy(arms[side]), radius), options);
      outwardNormals.set(fixture, side === 0 ? contact.normal : negate(contact.normal));
    });
  });
  world.on("pre-solve", (contact) => {
    const manifold = contact.getManifold();
    manifold.type = planck.ManifoldType.e_faceA;
    manifold.localNormal = toXy(/** @type {Records.Vector} */ (outwardNormals.get(contact.getFixtureA())));
  });

  const iterations = atDefaults || friction > 0 || contacts.length > 1 ? settings.velocityIterations : 1;
  world.step(settings.timeStep, iterations, settings.positionIterations);
  return bodies.map(motionOf);
}

await serve(
  { engine: "planck", version, precision: "f64", settings },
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
