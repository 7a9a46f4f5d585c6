// PhysX's scene at its default settings: motion3d.

import { multiply, rotationOntoY } from "../shared/rotations.mjs";
import { fromXyz, subtract } from "../shared/vectors.mjs";
import {
  X_ONTO_Y,
  advance,
  attach,
  createDynamic,
  createMaterial,
  createScene,
  fromQuat,
  physics,
  px,
  released,
  statics,
  transform,
  vec3,
} from "./binding.mjs";

/** @import PhysX from "physx-js-webidl" */
/** @import { Scene3d, Stepper, Vector } from "../shared/records" */

/**
 * A revolute joint turns about its frames' x axis.
 * @param {PhysX.PxRigidActor} body
 * @param {Vector} origin
 * @param {{point: Vector, axis: Vector}} hinge
 */
function pin(body, origin, { point, axis }) {
  const frame = multiply(rotationOntoY(axis), X_ONTO_Y);
  const world = /** @type {any} */ (null);
  released(
    px.RevoluteJointCreate(
      physics,
      world,
      transform(point, frame),
      body,
      transform(subtract(point, origin), frame),
    ),
  );
}

/**
 * @param {Scene3d} given
 * @returns {Stepper}
 */
export function stageScene(given) {
  const scene = createScene(
    given.gravity,
    (desc) => given.fast && desc.flags.raise(px.PxSceneFlagEnum.eENABLE_CCD),
  );
  const material = createMaterial(given);
  const actors = given.bodies.map(({ origin, shape, density, velocity, angular_velocity: spin, hinge }) => {
    const body = density > 0 ? createDynamic(transform(origin)) : null;
    const actor = body ?? released(physics.createRigidStatic(transform(origin)));
    attach(actor, shape, material);
    if (body) {
      statics(px.PxRigidBodyExt).updateMassAndInertia(body, density);
      body.setLinearVelocity(vec3(velocity));
      body.setAngularVelocity(vec3(spin));
      body.setRigidBodyFlag(px.PxRigidBodyFlagEnum.eENABLE_CCD, given.fast);
    }
    scene.addActor(actor);
    if (hinge) pin(actor, origin, hinge);
    return actor;
  });
  return {
    step: () => advance(scene, given.step),
    poses: () =>
      actors.map((actor) => {
        const { p, q } = actor.getGlobalPose();
        return { position: fromXyz(p), rotation: fromQuat(q) };
      }),
  };
}
