// Box2D 3, through box2d3-wasm. The binding has no b2ShapeDistance and no b2Collide functions, and a
// pre-solve callback cannot edit a manifold, so every contact comes from a world's own narrow phase.

import { Skip } from "../shared/answer.mjs";
import { MIXING_RULES, impulseOperation, simultaneousOperation, touchingBalls } from "../shared/impacts.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { atDefaults, serve } from "../shared/protocol.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { coreOf, deepestContact, partsOf } from "../shared/shapes.mjs";
import { fromXy } from "../shared/vectors.mjs";
import { addShape, b2, own, scoped, setMotion, shapeDef, vec2, version } from "./binding.mjs";
import { sceneSettings, stageScene } from "./scene.mjs";

/** @import * as Records from "../shared/records" */
/** @import { BodyId, WorldId } from "./binding.mjs" */

const settings = {
  restitutionThreshold: atDefaults ? 1 : 0,
  maximumLinearSpeed: 1e18,
  timeStep: 2 ** -60,
  subStepCount: atDefaults ? 4 : 64,
  scenes: sceneSettings,
};

function createWorld() {
  const def = Object.assign(own(b2.b2DefaultWorldDef()), {
    gravity: vec2([0, 0]),
    enableSleep: false,
    enableContinuous: false,
    restitutionThreshold: settings.restitutionThreshold,
    maximumLinearSpeed: settings.maximumLinearSpeed,
  });
  return own(b2.b2CreateWorld(def), b2.b2DestroyWorld);
}

/** @param {WorldId} world */
const step = (world) => b2.b2World_Step(world, settings.timeStep, settings.subStepCount);

/**
 * Every body is dynamic: Box2D 3 reads a mass or an inertia of 0 as immovable.
 * @param {WorldId} world
 * @param {Records.Vector} position
 */
function createBody(world, position = [0, 0]) {
  const def = { type: b2.b2BodyType.b2_dynamicBody, position: vec2(position), allowFastRotation: true };
  return b2.b2CreateBody(world, Object.assign(own(b2.b2DefaultBodyDef()), def));
}

/**
 * Overrides a body's mass and inertia, leaving its centre of mass where it is.
 * @param {BodyId} body
 * @param {number} mass
 * @param {number} rotationalInertia
 */
function setMass(body, mass, rotationalInertia) {
  b2.b2Body_SetMassData(body, Object.assign(own(b2.b2Body_GetMassData(body)), { mass, rotationalInertia }));
}

/** @param {BodyId} body */
const motionOf = (body) => ({
  velocity: fromXy(own(b2.b2Body_GetLinearVelocity(body))),
  angular_velocity: b2.b2Body_GetAngularVelocity(body),
});

/** @param {Records.MassInput<Records.Shape2d>} input */
function mass2d({ shape, density }) {
  const body = createBody(createWorld());
  for (const part of partsOf(shape)) addShape(body, part, shapeDef({ density }));
  const { mass, center, rotationalInertia } = own(b2.b2Body_GetMassData(body));
  return { mass, centroid: fromXy(center), inertia: rotationalInertia };
}

/** @param {Records.ContactInput<Records.Shape2d>} input */
function contact2d({ a, b }) {
  const world = createWorld();
  const bodyA = createBody(world);
  const shapeA = addShape(bodyA, a, shapeDef({}));
  addShape(createBody(world), b, shapeDef({}));
  step(world);
  const [contact] = b2.b2Body_GetContactData(bodyA, 1);
  if (!contact) return NO_HIT;
  const { manifold, shapeIdA } = own(contact);
  const points = Array.from({ length: manifold.pointCount }, (_, i) => {
    const { point, separation } = own(manifold.GetPoint(i));
    return { point: fromXy(point), separation };
  });
  return deepestContact(points, fromXy(manifold.normal), shapeIdA.index1 !== shapeA.index1);
}

/** @param {Records.Shape2d} shape */
function createProxy(shape) {
  const core = coreOf(shape);
  const limit = b2.b2Polygon.GetMaxVertices();
  if (core.length > limit) throw new Skip(`a polygon has at most ${limit} vertices`);
  const proxy = Object.assign(own(new b2.b2ShapeProxy()), { count: core.length, radius: shape.radius ?? 0 });
  core.forEach((point, i) => proxy.setPoint(i, vec2(point)));
  return proxy;
}

/** @param {Records.CastInput<Records.Shape2d>} input */
function cast2d({ a, b, translation }) {
  const world = createWorld();
  addShape(createBody(world), a, shapeDef({}));
  /** @type {object} */
  let result = NO_HIT;
  /** @param {{fraction: number, normal: {x: number, y: number}, point: {x: number, y: number}}} found */
  const keep = ({ fraction, normal, point }) => {
    result = castHit(fraction, { normal: fromXy(normal), point: fromXy(point) });
    return fraction;
  };
  const filter = own(b2.b2DefaultQueryFilter());
  if (isRay(b)) b2.b2World_CastRay(world, vec2(b.center), vec2(translation), filter, keep);
  else b2.b2World_CastShape(world, createProxy(b), vec2(translation), filter, keep);
  return result;
}

/** @param {Records.CollideInput} input */
function collide2d({ a, b, combine = "min" }) {
  const world = createWorld();
  /** @type {(first: number, firstMaterial: bigint, second: number) => number} */
  const mix = (first, _, second) => MIXING_RULES[combine](first, second);
  b2.b2World_SetRestitutionCallback(world, mix);
  const bodies = [a, b].map((given) => {
    const body = createBody(world);
    // An immovable body still turns about its centroid, which takes a density to find.
    addShape(body, given.shape, shapeDef({ density: given.density || 1, restitution: given.restitution }));
    if (given.density === 0) setMass(body, 0, 0);
    setMotion(body, given);
    return body;
  });
  step(world);
  return { a: motionOf(bodies[0]), b: motionOf(bodies[1]) };
}

/** @param {Records.Impact<Records.Body2d>} impact */
function resolve({ bodies: givenBodies, contacts, restitution, friction }) {
  const world = createWorld();
  const bodies = givenBodies.map((given) => {
    const body = createBody(world, given.position);
    setMass(body, given.mass, given.inertia);
    setMotion(body, given);
    return body;
  });
  const def = shapeDef({ friction, restitution });
  def.updateBodyMass = false;
  contacts.forEach((contact, index) => {
    const { radius, centers } = touchingBalls(givenBodies, contact, "body");
    Object.assign(def.filter, { groupIndex: index + 1, maskBits: 0 });
    addShape(bodies[contact.a], { type: "circle", center: centers[0], radius }, def);
    addShape(bodies[contact.b], { type: "circle", center: centers[1], radius }, def);
  });
  step(world);
  return bodies.map(motionOf);
}

await serve(
  { engine: "box2d3", version: `box2d3-wasm ${version}`, precision: "f32", settings },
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
