// Staging that the engines' impulse operations share.

import { Skip } from "./answer.mjs";
import { inBodyAxes } from "./rotations.mjs";
import { addScaled, norm, subtract, unit } from "./vectors.mjs";

/** @import { Body3d, Combine, Contact, Impact, ImpulseInput, SimultaneousInput, Vector } from "./records" */

/**
 * @template Body
 * @param {ImpulseInput<Body>} input
 * @returns {Impact<Body>}
 */
export function readImpulse({
  a,
  b,
  point,
  point_b: pointB = point,
  normal,
  restitution,
  friction = 0,
  law = "newton",
}) {
  // Without friction, poisson and stronge are newton.
  if (law === "tangential" || (law !== "newton" && friction > 0)) {
    throw new Skip(`the engine has no ${law} law`);
  }
  return {
    bodies: [a, b],
    contacts: [{ a: 0, b: 1, point, pointB, normal: unit(normal) }],
    restitution,
    friction,
  };
}

/**
 * `impulse2d` or `impulse3d`, from a function that resolves an impact in the engine.
 * @template Body
 * @param {(impact: Impact<Body>) => object[]} resolve gives each body's motion afterwards
 * @returns {(input: ImpulseInput<Body>) => object}
 */
export function impulseOperation(resolve) {
  return (input) => {
    const [a, b] = resolve(readImpulse(input));
    return { a, b };
  };
}

/**
 * `simultaneous2d` or `simultaneous3d`, from the same function as `impulseOperation`.
 * @template Body
 * @param {(impact: Impact<Body>) => object[]} resolve
 * @returns {(input: SimultaneousInput<Body>) => object}
 */
export function simultaneousOperation(resolve) {
  return ({ bodies, contacts, restitution }) => {
    const staged = contacts.map((given) => ({ ...given, pointB: given.point, normal: unit(given.normal) }));
    return { bodies: resolve({ bodies, contacts: staged, restitution, friction: 0 }) };
  };
}

/**
 * The contact's point, for an engine that applies an impulse to both bodies at the same place.
 * @param {Contact} contact
 */
export function sharedPoint({ point, pointB }) {
  if (norm(subtract(point, pointB)) > 0) throw new Skip("the engine has one contact point for both bodies");
  return point;
}

/**
 * The contact as seen from each body's centre of mass.
 * @param {{position: Vector}[]} bodies
 * @param {Contact} contact
 */
export function leverArms(bodies, { a, b, point, pointB }) {
  return [subtract(point, bodies[a].position), subtract(pointB, bodies[b].position)];
}

/**
 * Two equal circles or spheres, one fixed to each body, whose overlap is the contact. This stages it in an
 * engine that accepts contacts only from its own narrow phase. They are as large as the numbers that
 * the engine will subtract to find the normal: smaller ones would blur the normal, larger ones the point.
 * @param {{position: Vector}[]} bodies
 * @param {Contact} contact
 * @param {"body" | "world"} frame the frame in which the engine places shapes to collide them
 * @param {number} overlap how far each reaches past the point, in radii: by default well above binary32 rounding
 * @returns {{radius: number, centers: Vector[]}} the centres relative to each centre of mass
 */
export function touchingBalls(bodies, contact, frame, overlap = 2 ** -12) {
  const point = sharedPoint(contact);
  const [armA, armB] = leverArms(bodies, contact);
  const radius = Math.max(norm(armA), norm(armB), frame === "world" ? norm(point) : 0) || 1;
  const reach = radius * (1 - overlap);
  return {
    radius,
    centers: [addScaled(armA, -reach, contact.normal), addScaled(armB, reach, contact.normal)],
  };
}

/**
 * For each 3D body, its ball of each contact, in its own axes and labelled with that contact's index.
 * @param {Impact<Body3d>} impact
 * @param {number} [overlap] as for `touchingBalls`
 */
export function ballsOfBodies({ bodies, contacts }, overlap) {
  /** @type {{center: Vector, radius: number, label: number}[][]} */
  const balls = bodies.map(() => []);
  contacts.forEach((contact, label) => {
    const { radius, centers } = touchingBalls(bodies, contact, "world", overlap);
    [contact.a, contact.b].forEach((body, side) => {
      balls[body].push({ center: inBodyAxes(bodies[body], centers[side]), radius, label });
    });
  });
  return balls;
}

/** @param {Body3d} body */
export const isImmovable = ({ mass, inertia }) => mass === 0 && inertia.flat().every((entry) => entry === 0);

/**
 * The mixing rules, for engines that leave the restitution of a pair to their user.
 * @type {Record<Combine, (a: number, b: number) => number>}
 */
export const MIXING_RULES = {
  min: Math.min,
  max: Math.max,
  average: (a, b) => (a + b) / 2,
  multiply: (a, b) => a * b,
  geometric_mean: (a, b) => Math.sqrt(a * b),
};
