// The outlines of a case's shapes, and of the inertia of a body that has none.
import { AXES, around, dot, moved, rim, turned } from "./space.js";

/** @typedef {import("./canvas.js").Outline} Outline */
/** @typedef {import("./space.js").Point} Point */

/** @param {Point} point @returns {Outline} */
export const spot = (point, radius = 0) => ({ vertices: [point], radius });

/** From a shape's own frame to the world. @param {any} shape @param {Point} point */
const posed = ({ center, rotation }, point) => moved(center ?? [0, 0, 0], 1, turned(point, rotation ?? undefined));

/** @param {any} box @returns {Outline} */
function boxOutline(box) {
  const half = box.half_extents;
  const vertices = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    posed(box, [0, 1, 2].map((axis) => (bits & (1 << axis) ? half[axis] : -half[axis]))),
  );
  const faces = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
  ];
  return { vertices, radius: box.radius ?? 0, edges: faces.map((face) => face.map((i) => vertices[i])) };
}

/** Its three principal ellipses, and parallels enough to fill out its shadow. @param {any} ellipsoid @returns {Outline} */
function ellipsoidOutline(ellipsoid) {
  const ring = (/** @type {Point} */ axis, height = 0) =>
    rim(moved([0, 0, 0], height, axis), axis, Math.sqrt(1 - height ** 2)).map((point) =>
      posed(ellipsoid, point.map((x, i) => x * ellipsoid.radii[i])),
    );
  const parallels = Array.from({ length: 25 }, (_, i) => ring(AXES[1], Math.cos((Math.PI * i) / 24)));
  return { vertices: parallels.flat(), radius: 0, edges: AXES.map((axis) => ring(axis)) };
}

/** A disc of a plane, under what it meets. @param {any} plane @param {Outline[]} beside @returns {Outline} */
function planeOutline({ point, normal }, beside) {
  const points = beside.flatMap((outline) => outline.vertices);
  const centre = middleOf(points);
  const foot = moved(centre, -dot(moved(centre, -1, point), normal) / dot(normal, normal), normal);
  const reach = points.reduce((most, p) => Math.max(most, Math.hypot(...moved(p, -1, centre))), 0);
  const edge = rim(foot, normal, 1.25 * (reach + beside[0].radius) || 1);
  return { vertices: edge, radius: 0, edges: [edge] };
}

/** @param {Point[]} points */
export const middleOf = (points) => points[0].map((_, axis) => points.reduce((sum, p) => sum + p[axis] / points.length, 0));

/** Of the `a` and `b` of a contact or a cast. @param {any} input @param {(b: Outline) => Outline[]} [placesOfB] */
export function pairOutlines(input, placesOfB = (b) => [b]) {
  const [a, b] = [input.a, input.b].map((shape) => (shape.type === "plane" ? null : outlinesOf(shape)[0]));
  if (a && b) return { a, b };
  return b ? { a: planeOutline(input.a, placesOfB(b)), b } : { a: outlinesOf(input.a)[0], b: planeOutline(input.b, outlinesOf(input.a)) };
}

/** @param {any} shape @returns {Outline[]} */
export function outlinesOf(shape) {
  const { type, center, p0, p1, vertices, radius } = shape;
  if (type === "compound") return shape.parts.flatMap(outlinesOf);
  if (type === "box") return [boxOutline(shape)];
  if (type === "ellipsoid") return [ellipsoidOutline(shape)];
  if (type === "cylinder" || type === "cone") {
    const edges = (type === "cone" ? [p0] : [p0, p1]).map((end) => rim(end, moved(p1, -1, p0), radius));
    return [{ vertices: [...edges.flat(), p1], radius: 0, edges }];
  }
  if (type === "hull" || type === "mesh") {
    const points = vertices.map((/** @type {Point} */ vertex) => posed(shape, vertex));
    const edges = shape.triangles?.map((/** @type {number[]} */ triangle) => triangle.map((i) => points[i]));
    return [{ vertices: points, radius: radius ?? 0, edges, faceted: type === "mesh" }];
  }
  return [
    {
      vertices: vertices ?? (center ? [center] : [p0, p1]),
      radius: radius ?? 0,
      edges: p0?.length === 3 ? [[p0, p1]] : [],
    },
  ];
}

/** In 2D, the circle of the radius of gyration. In 3D, the solid ellipsoid that has this inertia, as it is seen.
 * @param {Point} centre
 * @param {any} inertia a number, a tensor or three principal moments
 * @param {number} mass
 * @param {import("./space.js").View} view
 * @param {number[]} [rotation] of the axes that the inertia is given in
 * @returns {Outline} */
export function inertiaOutline(centre, inertia, mass, view, rotation) {
  if (centre.length === 2) return spot(centre, Math.sqrt(inertia / mass));
  /** @type {number[][]} */
  const tensor = AXES.map((axis, i) =>
    Array.isArray(inertia[i]) ? inertia[i] : axis.map((x) => x * inertia[i]),
  );
  const halfTrace = (tensor[0][0] + tensor[1][1] + tensor[2][2]) / 2;
  const axes = AXES.map((axis) => turned(axis, rotation));
  // An ellipsoid's squared semi-axes are the eigenvalues of 5 (½ tr I − I) / m.
  const squared = (/** @type {Point} */ p, /** @type {Point} */ q) => {
    const [u, v] = [p, q].map((direction) => axes.map((axis) => dot(axis, direction)));
    return (
      (5 *
        (halfTrace * dot(u, v) -
          dot(
            u,
            tensor.map((row) => dot(row, v)),
          ))) /
      mass
    );
  };
  // Cholesky's factor of its part in the page gives two conjugate semi-axes of the shadow.
  const { right, up } = view;
  const width = Math.sqrt(Math.max(0, squared(right, right))),
    lean = width > 0 ? squared(right, up) / width : 0,
    height = Math.sqrt(Math.max(0, squared(up, up) - lean ** 2));
  const inPage = (/** @type {number} */ x, /** @type {number} */ y) =>
    moved(
      right.map((c) => x * c),
      y,
      up,
    );
  return { vertices: around(centre, inPage(width, lean), inPage(0, height)), radius: 0 };
}
