// Havok, as built for Babylon.js. It has no contact callback, so a contact is staged as two overlapping spheres.

import { Skip } from "../shared/answer.mjs";
import { ballsOfBodies, impulseOperation, isImmovable, simultaneousOperation } from "../shared/impacts.mjs";
import { serve } from "../shared/protocol.mjs";
import { NO_HIT, castHit, isRay } from "../shared/queries.mjs";
import { principalInertia, rotationOf, worldTensor } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { partsOf } from "../shared/shapes.mjs";
import { addScaled, negate } from "../shared/vectors.mjs";
import {
  addBody,
  createContainer,
  createShape,
  createWorld,
  havok,
  own,
  quat,
  scoped,
  setMaterial,
  valueOf,
  vec3,
  version,
} from "./binding.mjs";
import { sceneSettings, stageScene } from "./scene.mjs";

/** @import { HP_BodyId } from "@babylonjs/havok" */
/** @import * as Records from "../shared/records" */

// The bounce comes in the step after the impact. A shorter step would turn the rounding of the gap into speed.
const settings = { timeStep: 2 ** -12, steps: 2, speedLimit: 1e9, scenes: sceneSettings };

const ORIGIN = vec3([0, 0, 0]);
const UNTURNED = quat([0, 0, 0, 1]);
/** @type {HP_BodyId} */
const NO_BODY = [0n];
const ANY_DISTANCE = 1e6;

/** @param {Records.MassInput<Records.Shape3d>} input */
function mass3d({ shape, density }) {
  const parts = partsOf(shape).map(createShape);
  const whole = parts.length === 1 ? parts[0] : createContainer(parts);
  for (const solid of [...parts, whole]) havok.HP_Shape_SetDensity(solid, density);
  const [centroid, mass, moments, frame] = valueOf(havok.HP_Shape_BuildMassProperties(whole));
  return { mass, centroid, inertia_per_mass: worldTensor(moments, frame) };
}

/**
 * Queries go to a world, which sees a body after its first step.
 * @param {Records.Convex3d} shape
 */
function worldWith(shape) {
  const world = createWorld();
  addBody(world, createShape(shape), "STATIC");
  havok.HP_World_Step(world, 1 / 60);
  const hits = own(valueOf(havok.HP_QueryCollector_Create(1)), havok.HP_QueryCollector_Release);
  return { world, hits, missed: () => valueOf(havok.HP_QueryCollector_GetNumHits(hits)) === 0 };
}

/** @param {Records.ContactInput<Records.Convex3d>} input */
function contact3d({ a, b }) {
  const { world, hits, missed } = worldWith(b);
  havok.HP_World_ShapeProximityWithCollector(world, hits, [
    createShape(a),
    ORIGIN,
    UNTURNED,
    ANY_DISTANCE,
    false,
    NO_BODY,
  ]);
  if (missed()) return NO_HIT;
  const [distance, onA, onB] = valueOf(havok.HP_QueryCollector_GetShapeProximityResult(hits, 0));
  return { distance, normal: negate(onB[4]), point_a: onA[3], point_b: onB[3] };
}

/** @param {Records.CastInput<Records.Convex3d>} input */
function cast3d({ a, b, translation }) {
  const { world, hits, missed } = worldWith(a);
  if (isRay(b)) {
    const end = addScaled(b.center, 1, translation);
    havok.HP_World_CastRayWithCollector(world, hits, [vec3(b.center), vec3(end), [~0, ~0], false, NO_BODY]);
    if (missed()) return NO_HIT;
    const [fraction, onA] = valueOf(havok.HP_QueryCollector_GetCastRayResult(hits, 0));
    return castHit(fraction, { point: onA[3], normal: onA[4] });
  }
  havok.HP_World_ShapeCastWithCollector(world, hits, [
    createShape(b),
    UNTURNED,
    ORIGIN,
    vec3(translation),
    false,
    NO_BODY,
  ]);
  if (missed()) return NO_HIT;
  const [fraction, , onA] = valueOf(havok.HP_QueryCollector_GetShapeCastResult(hits, 0));
  return castHit(fraction, { point: onA[3], normal: onA[4] });
}

/** @param {Records.Impact<Records.Body3d>} impact */
function resolve(impact) {
  if (impact.contacts.length > 31) throw new Skip("a collision filter keeps only 32 contacts apart");
  const world = createWorld();
  havok.HP_World_SetIdealStepTime(world, settings.timeStep);
  havok.HP_World_SetSpeedLimit(world, settings.speedLimit, settings.speedLimit);
  const balls = ballsOfBodies(impact, 0);
  const bodies = impact.bodies.map((given, index) => {
    if (given.mass === 0 && !isImmovable(given))
      throw new Skip("inertia is per mass, so a pinned body has none");
    const parts = balls[index].map(({ center, radius, label }) => {
      const ball = createShape({ type: "sphere", center, radius });
      setMaterial(ball, impact);
      havok.HP_Shape_SetFilterInfo(ball, [1 << label, 1 << label]);
      return ball;
    });
    const body = addBody(
      world,
      createContainer(parts),
      isImmovable(given) ? "KINEMATIC" : "DYNAMIC",
      given.position,
      rotationOf(given),
    );
    const { moments, frame } = principalInertia(given);
    const mass = given.mass || 1;
    havok.HP_Body_SetMassProperties(body, [
      ORIGIN,
      mass,
      vec3(moments.map((moment) => moment / mass)),
      quat(frame),
    ]);
    havok.HP_Body_SetLinearVelocity(body, vec3(given.velocity));
    havok.HP_Body_SetAngularVelocity(body, vec3(given.angular_velocity));
    return body;
  });
  for (let step = 0; step < settings.steps; step++) havok.HP_World_Step(world, settings.timeStep);
  return bodies.map((body) => ({
    velocity: valueOf(havok.HP_Body_GetLinearVelocity(body)),
    angular_velocity: valueOf(havok.HP_Body_GetAngularVelocity(body)),
  }));
}

await serve(
  { engine: "havok", version: `@babylonjs/havok ${version}`, precision: "f32", settings },
  {
    mass3d: scoped(mass3d),
    contact3d: scoped(contact3d),
    cast3d: scoped(cast3d),
    impulse3d: scoped(impulseOperation(resolve)),
    simultaneous3d: scoped(simultaneousOperation(resolve)),
    motion3d: scoped(sceneOperation(stageScene)),
  },
);
