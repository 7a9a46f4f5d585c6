// PhysX's mass properties and geometry queries: mass3d, contact3d and cast3d.

import { Skip } from "../shared/answer.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { worldTensor } from "../shared/rotations.mjs";
import { partsOf, requireSharp } from "../shared/shapes.mjs";
import { fromXyz, negate, norm, unit } from "../shared/vectors.mjs";
import {
  attach,
  createDynamic,
  createGeometry,
  createMaterial,
  fromQuat,
  own,
  poseOf,
  px,
  statics,
  transform,
  vec3,
} from "./binding.mjs";

/** @import { CastInput, ContactInput, Convex3d, MassInput, Shape3d } from "../shared/records" */

const ANY_DISTANCE = 1e9;

/** @param {MassInput<Shape3d>} input */
export function mass3d({ shape, density }) {
  const material = createMaterial({ friction: 0, restitution: 0 });
  const body = createDynamic(transform([0, 0, 0]));
  for (const part of partsOf(shape)) attach(body, part, material);
  if (!statics(px.PxRigidBodyExt).updateMassAndInertia(body, density))
    throw new Skip("the engine refuses to weigh this shape");
  const { p, q } = body.getCMassLocalPose();
  const [centroid, frame] = [fromXyz(p), fromQuat(q)];
  return {
    mass: body.getMass(),
    centroid,
    inertia: worldTensor(fromXyz(body.getMassSpaceInertiaTensor()), frame),
  };
}

/**
 * The binding leaves out `computePenetration`. What it has is the GJK query, on these.
 * @param {Convex3d} shape
 */
function supportOf(shape) {
  if (shape.type === "sphere" || shape.type === "capsule")
    return own(new px.ConvexGeomSupport(createGeometry(shape)));
  if (shape.type !== "box" && shape.type !== "hull")
    throw new Skip(`the binding has no contact query for this shape: ${shape.type}`);
  return own(new px.ConvexGeomSupport(createGeometry(shape), shape.radius ?? 0));
}

/** @param {ContactInput<Convex3d>} input */
export function contact3d({ a, b }) {
  const found = own(new px.PxGjkQueryProximityInfoResult());
  if (
    !statics(px.PxGjkQuery).proximityInfo(
      supportOf(a),
      supportOf(b),
      poseOf(a),
      poseOf(b),
      ANY_DISTANCE,
      1,
      found,
    )
  )
    return NO_HIT;
  return {
    distance: found.separation,
    normal: negate(fromXyz(found.separatingAxis)),
    point_a: fromXyz(found.pointA),
    point_b: fromXyz(found.pointB),
  };
}

/** @param {CastInput<Convex3d>} input */
export function cast3d({ a, b, translation }) {
  [a, b].forEach(requireSharp);
  if (b.type === "plane") throw new Skip("the engine casts no plane");
  if (norm(translation) === 0) throw new Skip("a cast needs a direction");
  const queries = statics(px.PxGeometryQuery);
  const [direction, length] = [vec3(unit(translation)), norm(translation)];
  const flags = own(new px.PxHitFlags(px.PxHitFlagEnum.eDEFAULT));
  const [ray, sweep] = [own(new px.PxRaycastHit()), own(new px.PxSweepHit())];
  const hit = isRay(b)
    ? queries.raycast(vec3(b.center), direction, createGeometry(a), poseOf(a), length, flags, 1, ray) && ray
    : queries.sweep(
        direction,
        length,
        createGeometry(b),
        poseOf(b),
        createGeometry(a),
        poseOf(a),
        sweep,
        flags,
      ) && sweep;
  return hit
    ? castHit(hit.distance / length, { normal: fromXyz(hit.normal), point: fromXyz(hit.position) })
    : NO_HIT;
}
