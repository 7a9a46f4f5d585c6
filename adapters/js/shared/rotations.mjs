// Conversions between a world inertia tensor and the principal moments and frame that most engines keep.

import { dot, unit } from "./vectors.mjs";

/** @import { Body3d, Matrix, Quaternion, Vector } from "./records" */

const AXES = [0, 1, 2];

/** @type {(p: Quaternion, q: Quaternion) => Quaternion} */
export const multiply = ([x, y, z, w], [a, b, c, d]) => [
  w * a + x * d + y * c - z * b,
  w * b + y * d + z * a - x * c,
  w * c + z * d + x * b - y * a,
  w * d - x * a - y * b - z * c,
];

/**
 * @param {Quaternion} rotation of any length
 * @returns {Matrix}
 */
function matrixOf(rotation) {
  const [x, y, z, w] = unit(rotation);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/**
 * R diag(moments) Rᵀ.
 * @param {Vector} moments
 * @param {Quaternion} frame
 * @returns {Matrix}
 */
export function worldTensor(moments, frame) {
  const rows = matrixOf(frame);
  return rows.map((u) => rows.map((v) => AXES.reduce((sum, k) => sum + u[k] * v[k] * moments[k], 0)));
}

/**
 * Diagonalises a symmetric tensor by Jacobi's method. Each turn about one axis cancels the product of
 * inertia of the other two; convergence is quadratic, so eight sweeps reach the last bit.
 * @param {Matrix} tensor
 * @returns {{moments: Vector, frame: Quaternion}}
 */
export function principalAxes(tensor) {
  const m = AXES.map((i) => AXES.map((j) => (tensor[i][j] + tensor[j][i]) / 2));
  let frame = [0, 0, 0, 1];
  for (let step = 0; step < 8 * 3; step++) {
    const [k, p, q] = AXES.map((offset) => (step + offset) % 3);
    if (m[p][q] === 0) continue;
    const angle = Math.atan((2 * m[p][q]) / (m[p][p] - m[q][q])) / 2;
    const [cos, sin, shift] = [Math.cos(angle), Math.sin(angle), Math.tan(angle) * m[p][q]];
    [m[p][p], m[q][q], m[p][q], m[q][p]] = [m[p][p] + shift, m[q][q] - shift, 0, 0];
    [m[k][p], m[k][q]] = [cos * m[k][p] + sin * m[k][q], cos * m[k][q] - sin * m[k][p]];
    [m[p][k], m[q][k]] = [m[k][p], m[k][q]];
    frame = multiply(frame, [...AXES.map((i) => (i === k ? Math.sin(angle / 2) : 0)), Math.cos(angle / 2)]);
  }
  return { moments: AXES.map((i) => m[i][i]), frame: unit(frame) };
}

/**
 * A body's rotation, of unit length.
 * @param {Body3d} body
 */
export const rotationOf = ({ rotation = [0, 0, 0, 1] }) => unit(rotation);

/** @type {(inertia: Matrix | Vector) => inertia is Matrix} */
export const isTensor = (inertia) => Array.isArray(inertia[0]);

/**
 * A body's principal moments, and the turn from their axes to the body's own and to the world's.
 * @param {Body3d} body
 */
export function principalInertia(body) {
  const { inertia } = body;
  const { moments, frame } = isTensor(inertia)
    ? principalAxes(inertia)
    : { moments: inertia, frame: [0, 0, 0, 1] };
  return { moments, frame, worldFrame: multiply(rotationOf(body), frame) };
}

/**
 * A vector of the world, in a body's own axes.
 * @param {Body3d} body
 * @param {Vector} vector
 */
export function inBodyAxes(body, vector) {
  const rows = matrixOf(rotationOf(body));
  return AXES.map((k) => AXES.reduce((sum, i) => sum + rows[i][k] * vector[i], 0));
}

/** @type {(rotation: Quaternion, vector: Vector) => Vector} */
export const rotate = (rotation, vector) => matrixOf(rotation).map((row) => dot(row, vector));

/**
 * A rotation that lays the y axis along `direction`, one way or the other. Turning by at most a right
 * angle keeps it well conditioned.
 * @param {Vector} direction
 * @returns {Quaternion}
 */
export function rotationFromY(direction) {
  if (direction.every((x) => x === 0)) return [0, 0, 0, 1];
  const [x, y, z] = unit(direction);
  const sign = y < 0 ? -1 : 1;
  return unit([sign * z, 0, -sign * x, 1 + sign * y]);
}

/**
 * A rotation that points the y axis along `direction`.
 * @param {Vector} direction
 */
export const rotationOntoY = (direction) =>
  direction[1] < 0 ? multiply(rotationFromY(direction), [1, 0, 0, 0]) : rotationFromY(direction);
