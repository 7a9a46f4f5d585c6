// What the adapters of Rapier 2D and Rapier 3D share.

import { atDefaults } from "./protocol.mjs";
import { norm } from "./vectors.mjs";

/** @import { Vector } from "./records" */

export const settings = {
  dt: 2 ** -60,
  numSolverIterations: atDefaults ? 4 : 1,
  numInternalPgsIterations: atDefaults ? 1 : 200,
  // No push out of overlap, which also makes those iterations rigid.
  contact_natural_frequency: 0,
  maxCcdSubsteps: 0,
  lengthUnit: "raised where a body is fast, since speed is capped at 400 length units a second",
};

/**
 * Sets a world up to resolve one impact in one step.
 * @param {object} parameters the world's `integrationParameters`
 * @param {{velocity: Vector}[]} bodies
 */
export function configure(parameters, bodies) {
  const lengthUnit = Math.max(1, ...bodies.map(({ velocity }) => norm(velocity)));
  Object.assign(parameters, settings, { lengthUnit });
}

/**
 * Steps a world in which each collider touches only the other one that stands for the same contact.
 * @template Queue
 * @param {{step(queue: Queue, hooks: any): void}} world
 * @param {Queue} queue hooks run only in a step that has an event queue
 * @param {Map<number, object>} staged the contact that each collider stands for, by its handle
 * @param {number} solve the engine's flag for a pair that gets impulses
 */
export function stepStaged(world, queue, staged, solve) {
  /** @type {(first: number, second: number) => number | null} */
  const filterContactPair = (first, second) => (staged.get(first) === staged.get(second) ? solve : null);
  world.step(queue, { filterContactPair, filterIntersectionPair: () => false });
}

/** A prediction distance for the contact query that no pair of shapes exceeds. */
export const ANY_DISTANCE = 1e18;

/**
 * @template Point
 * @param {{distance: number, normal1: Point, point1: Point, point2: Point} | null} contact
 * @param {(point: Point) => Vector} toArray
 */
export function contactOf(contact, toArray) {
  if (!contact) throw new Error("the contact query found nothing at any distance");
  const { distance, normal1, point1, point2 } = contact;
  return { distance, normal: toArray(normal1), point_a: toArray(point1), point_b: toArray(point2) };
}
