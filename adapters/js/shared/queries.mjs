// What the contact and cast operations share.

/** @import { Circle, Convex3d, Shape2d, Sphere, Vector } from "./records" */

export const NO_HIT = Object.freeze({ hit: false });

/**
 * A cast that starts in overlap has no normal and no point.
 * @param {number} fraction
 * @param {{normal?: Vector, point?: Vector}} found whichever the engine gives
 */
export const castHit = (fraction, found = {}) => ({ hit: true, fraction, ...(fraction === 0 ? {} : found) });

/**
 * Whether the shape that moves in a cast is for the engine's ray query.
 * @param {Shape2d | Convex3d} shape
 * @returns {shape is (Circle | Sphere) & {radius: 0}}
 */
export const isRay = (shape) => (shape.type === "circle" || shape.type === "sphere") && shape.radius === 0;
