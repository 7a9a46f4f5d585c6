// Godot 3. This file stages each case as a space of bodies, which server.gd builds, steps and asks.

import { Skip, failureOf } from "../shared/answer.mjs";
import { readImpulse, touchingBalls } from "../shared/impacts.mjs";
import { serveWith } from "../shared/protocol.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { multiply, rotationOntoY } from "../shared/rotations.mjs";
import { centred, readScene, sceneResult } from "../shared/scenes.mjs";
import { addScaled, norm, subtract } from "../shared/vectors.mjs";
import { installedVersion, startGodot } from "./process.mjs";
import { Z_ONTO_Y, describe2d, describe3d, measureOf } from "./shapes.mjs";

/** @import * as Records from "../shared/records" */

const PIXELS_PER_METRE = 100;
const HUGE = 1e30;
const settings = {
  step: 2 ** -40,
  scenes: { pixelsPerMetre: PIXELS_PER_METRE, mass: "density times volume" },
};
const ONE_STEP = {
  gravity: [0, 0],
  bodies: [],
  friction: 0,
  restitution: 0,
  fast: false,
  step: settings.step,
  samples: 1,
  steps_per_sample: 1,
};
const AT_REST = { position: [0, 0], velocity: [0, 0], angular_velocity: 0 };

const version = installedVersion();
const { ask, close } = await startGodot();

/** @type {<Item>(list: Item[], size: number) => Item[][]} */
const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, i) => list.slice(i * size, (i + 1) * size));

/**
 * A body's centre of mass is its origin, which goes where a user would put it.
 * @param {Records.MassInput<Records.Shape2d>} input
 */
async function mass2d({ shape, density }) {
  if (shape.type === "compound")
    throw new Skip("the engine takes a compound's centre of mass from its caller");
  const shapes = [describe2d(/** @type {Records.Shape2d} */ (centred(shape).shape))];
  const mass = density * measureOf(shape, 2);
  if (mass === 0) throw new Skip("a body needs a mass");
  const [inertia] = await ask({ ...ONE_STEP, bodies: [{ ...AT_REST, mass, shapes }], query: "inertia" });
  return { inertia_per_mass: inertia / mass };
}

/**
 * The deepest pair of points. The query gives no normal.
 * @param {Records.ContactInput<Records.Shape2d>} input
 */
async function contact2d({ a, b }) {
  const pairs = chunks(
    chunks(await ask({ ...ONE_STEP, a: describe2d(a), b: describe2d(b), query: "contacts" }), 2),
    2,
  );
  const contacts = pairs.map(([p, q]) => ({ distance: -norm(subtract(p, q)), point_a: p, point_b: q }));
  return contacts.length === 0 ? NO_HIT : contacts.reduce((p, q) => (q.distance < p.distance ? q : p));
}

/** @param {Records.CastInput<Records.Shape2d>} input */
async function cast2d({ a, b, translation }) {
  const space = { ...ONE_STEP, bodies: [{ ...AT_REST, mass: 0, shapes: [describe2d(a)] }] };
  if (isRay(b)) {
    const to = addScaled(b.center, 1, translation);
    const [point, normal] = chunks(await ask({ ...space, from: b.center, to, query: "ray" }), 2);
    return point ? castHit(norm(subtract(point, b.center)) / norm(translation), { point, normal }) : NO_HIT;
  }
  const [clear = 0, blocked = 0] = await ask({ ...space, b: describe2d(b), translation, query: "sweep" });
  return clear === 1 ? NO_HIT : castHit(blocked);
}

/**
 * The contact is two overlapping circles. Godot takes the normal from their deepest points, so they overlap
 * far, unless that would lengthen friction's lever arm. A static body's velocities are those of its surface.
 * @param {Records.ImpulseInput<Records.Body2d>} input
 */
async function impulse2d(input) {
  const { bodies: given, contacts, restitution, friction } = readImpulse(input);
  const { radius, centers } = touchingBalls(given, contacts[0], "body", friction > 0 ? 2 ** -12 : 2 ** -2);
  const bodies = given.map((body, side) => ({
    ...body,
    mass: body.mass || (body.inertia && HUGE),
    inertia: body.inertia || HUGE,
    shapes: [{ radius, center: centers[side], angle: 0 }],
  }));
  const [a, b] = chunks(await ask({ ...ONE_STEP, bodies, restitution, friction }), 6)
    .slice(2)
    .map(([, , , x, y, spin]) => ({ velocity: [x, y], angular_velocity: spin }));
  return { a, b };
}

/** @param {Records.SceneInput} input */
async function motion2d(input) {
  const scene = readScene(input);
  /** @param {Records.Vector} vector */
  const pixels = (vector) => vector.map((x) => x * PIXELS_PER_METRE);
  const bodies = scene.bodies.map(({ origin, shape, density, velocity, angular_velocity: spin, hinge }) => ({
    mass: density * measureOf(shape, 2),
    shapes: [describe2d(shape, PIXELS_PER_METRE)],
    position: pixels(origin),
    velocity: pixels(velocity),
    angular_velocity: spin,
    hinge: hinge && { point: pixels(hinge.point) },
  }));
  const states = chunks(await ask({ ...scene, gravity: pixels(scene.gravity), bodies }), 6);
  const poses = states.map(([x, y, rotation]) => ({
    position: [x / PIXELS_PER_METRE, y / PIXELS_PER_METRE],
    rotation,
  }));
  return sceneResult(scene, chunks(poses, bodies.length));
}

/**
 * A hinge turns about its frame's z axis.
 * @param {Records.SceneInput} input
 */
async function motion3d(input) {
  const scene = readScene(input);
  const bodies = scene.bodies.map(({ origin, shape, density, hinge, ...motion }) => ({
    ...motion,
    ...describe3d(shape),
    mass: density * measureOf(shape, 3),
    position: origin,
    hinge: hinge && { position: hinge.point, rotation: multiply(rotationOntoY(hinge.axis), Z_ONTO_Y) },
  }));
  const poses = chunks(await ask({ ...scene, bodies }), 7).map((state) => ({
    position: state.slice(0, 3),
    rotation: state.slice(3),
  }));
  return sceneResult(scene, chunks(poses, bodies.length));
}

/** @type {Map<string, (input: any) => Promise<object>>} */
const operations = new Map(Object.entries({ mass2d, contact2d, cast2d, impulse2d, motion2d, motion3d }));

await serveWith(
  { engine: "godot", version, precision: "f32", settings, ops: [...operations.keys()] },
  (record) =>
    operations
      .get(record.op)?.(record.in)
      .then((out) => ({ out }), failureOf) ?? { skip: `the engine has no ${record.op}` },
);
close();
