// crashcat's mass properties and its queries against one shape: mass3d, contact3d and cast3d.

import { Skip } from "../shared/answer.mjs";
import { atDefaults } from "../shared/protocol.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { rotate } from "../shared/rotations.mjs";
import { inWorld, partsOf, pose3d } from "../shared/shapes.mjs";
import { addScaled, negate, norm, subtract, unit } from "../shared/vectors.mjs";
import { crashcat, createShape, quat, vec3 } from "./binding.mjs";

/** @import { CastInput, ContactInput, Convex3d, MassInput, Shape3d } from "../shared/records" */

export const SHARP = atDefaults
  ? { convexRadius: 0.05, hullTolerance: 1e-3 }
  : { convexRadius: 0, hullTolerance: 0 };

const AXES = [0, 1, 2];

/** @param {MassInput<Shape3d>} input */
export function mass3d({ shape, density }) {
  const children = partsOf(shape).map((part) => {
    const { center, rotation } = pose3d(part);
    return {
      shape: createShape(part, { ...SHARP, density }),
      position: vec3(center),
      quaternion: quat(rotation),
    };
  });
  const whole = crashcat.compound.create({ children });
  const { mass, inertia } = crashcat.computeMassProperties(crashcat.massProperties.create(), whole);
  return {
    mass,
    centroid: whole.centerOfMass,
    inertia: AXES.map((i) => AXES.map((j) => inertia[4 * j + i])),
  };
}

/**
 * A query's arguments for one shape: the shape, the root of its parts' ids, its position, rotation and scale.
 * @param {Convex3d} given
 */
function placed(given) {
  const { center, rotation } = pose3d(given);
  return /** @type {const} */ ([
    createShape(given, SHARP),
    crashcat.EMPTY_SUB_SHAPE_ID,
    0,
    ...vec3(center),
    ...quat(rotation),
    1,
    1,
    1,
  ]);
}

/**
 * The query grows one shape by the distance that it searches. So it first searches none, and then no further
 * than the centres are apart.
 * @param {ContactInput<Convex3d>} input
 */
export function contact3d({ a, b }) {
  const [first, second] = [a, b].map(placed);
  const apart = norm(subtract(inWorld(a, first[0].centerOfMass), inWorld(b, second[0].centerOfMass)));
  for (const maxSeparationDistance of [0, apart]) {
    const hits = crashcat.createClosestCollideShapeCollector();
    crashcat.collideShapeVsShape(
      hits,
      { ...crashcat.createDefaultCollideShapeSettings(), maxSeparationDistance },
      ...first,
      ...second,
    );
    if (!hits.hit) continue;
    const { penetration, penetrationAxis, pointA, pointB } = hits.hit;
    return { distance: -penetration, normal: unit(penetrationAxis), point_a: pointA, point_b: pointB };
  }
  return NO_HIT;
}

/** @param {CastInput<Convex3d>} input */
export function cast3d({ a, b, translation }) {
  const target = placed(a);
  if (isRay(b)) {
    const hits = crashcat.createClosestCastRayCollector();
    crashcat.castRayVsShape(
      hits,
      crashcat.createDefaultCastRaySettings(),
      ...vec3(b.center),
      ...vec3(unit(translation)),
      norm(translation),
      ...target,
    );
    const { status, fraction, subShapeId } = hits.hit;
    if (status === crashcat.CastRayStatus.NOT_COLLIDING) return NO_HIT;
    const { center, rotation } = pose3d(a);
    const local = rotate(
      [...negate(rotation.slice(0, 3)), rotation[3]],
      subtract(addScaled(b.center, fraction, translation), center),
    );
    return castHit(fraction, {
      normal: rotate(rotation, crashcat.getShapeSurfaceNormal([0, 0, 0], target[0], vec3(local), subShapeId)),
    });
  }
  if (b.type === "plane") throw new Skip("the engine casts no plane");
  const hits = crashcat.createClosestCastShapeCollector();
  crashcat.castShapeVsShape(
    hits,
    crashcat.createDefaultCastShapeSettings(),
    ...placed(b),
    ...vec3(translation),
    ...target,
  );
  const { status, fraction, normal, pointB } = hits.hit;
  return status === crashcat.CastShapeStatus.COLLIDING
    ? castHit(fraction, { normal, point: pointB })
    : NO_HIT;
}
