// Jolt's queries against one shape: contact3d and cast3d.

import { Skip } from "../shared/answer.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { addScaled, norm, subtract, unit } from "../shared/vectors.mjs";
import { fromVec3, jolt, own, position, quat, vec3 } from "./binding.mjs";
import { createShape } from "./shapes.mjs";

/** @import Jolt from "jolt-physics" */
/** @import { CastInput, ContactInput, Convex3d } from "../shared/records" */

/** @param {Jolt.Shape} shape */
const centerOf = (shape) => fromVec3(shape.GetCenterOfMass());

/** @param {Jolt.Shape} shape */
const placeOf = (shape) => jolt.RMat44.prototype.sTranslation(position(centerOf(shape)));

/** @param {Jolt.Shape} shape */
const asTarget = (shape) =>
  Object.assign(own(new jolt.TransformedShape()), {
    mShape: shape,
    mShapePositionCOM: position(centerOf(shape)),
    mShapeRotation: quat([0, 0, 0, 1]),
  });

/**
 * The query grows one shape by the distance that it searches, which costs it digits. So it first searches
 * none, and then no further than the centres are apart.
 * @param {ContactInput<Convex3d>} input
 */
export function contact3d({ a, b }) {
  const [shapeA, shapeB] = [a, b].map((shape) => createShape([shape]));
  for (const reach of [0, norm(subtract(centerOf(shapeA), centerOf(shapeB)))]) {
    const query = Object.assign(own(new jolt.CollideShapeSettings()), { mMaxSeparationDistance: reach });
    const hits = own(new jolt.CollideShapeClosestHitCollisionCollector());
    const filter = own(new jolt.ShapeFilter());
    asTarget(shapeB).CollideShape(
      shapeA,
      vec3([1, 1, 1]),
      placeOf(shapeA),
      query,
      position([0, 0, 0]),
      hits,
      filter,
    );
    if (!hits.HadHit()) continue;
    return {
      distance: -hits.mHit.mPenetrationDepth,
      normal: unit(fromVec3(hits.mHit.mPenetrationAxis)),
      point_a: fromVec3(hits.mHit.mContactPointOn1),
      point_b: fromVec3(hits.mHit.mContactPointOn2),
    };
  }
  return NO_HIT;
}

/** @param {CastInput<Convex3d>} input */
export function cast3d({ a, b, translation }) {
  const target = asTarget(createShape([a]));
  if (isRay(b)) {
    const found = own(new jolt.RayCastResult());
    target.CastRay(own(new jolt.RRayCast(position(b.center), vec3(translation))), found);
    if (found.mFraction > 1) return NO_HIT;
    const point = position(addScaled(b.center, found.mFraction, translation));
    return castHit(found.mFraction, {
      normal: fromVec3(target.GetWorldSpaceSurfaceNormal(found.mSubShapeID2, point)),
    });
  }
  if (b.type === "plane") throw new Skip("the engine casts no plane");
  const moving = createShape([b]);
  const cast = own(new jolt.RShapeCast(moving, vec3([1, 1, 1]), placeOf(moving), vec3(translation)));
  const hits = own(new jolt.CastShapeClosestHitCollisionCollector());
  target.CastShape(
    cast,
    own(new jolt.ShapeCastSettings()),
    position([0, 0, 0]),
    hits,
    own(new jolt.ShapeFilter()),
  );
  if (!hits.HadHit()) return NO_HIT;
  const { mFraction, mPenetrationAxis, mContactPointOn2 } = hits.mHit;
  return castHit(mFraction, {
    normal: unit(fromVec3(mPenetrationAxis)).map((x) => -x),
    point: fromVec3(mContactPointOn2),
  });
}
