// crashcat's world at its default settings: motion3d.

import { rotate, rotationOntoY } from "../shared/rotations.mjs";
import { pose3d } from "../shared/shapes.mjs";
import { unit } from "../shared/vectors.mjs";
import { LAYER, crashcat, createShape, createWorld, quat, vec3 } from "./binding.mjs";

/** @import { RigidBody, World } from "crashcat" */
/** @import { Scene3d, Stepper, Vector } from "../shared/records" */

const { MotionQuality, MotionType, rigidBody } = crashcat;

/**
 * @param {World} world
 * @param {RigidBody} body
 * @param {{point: Vector, axis: Vector}} hinge
 */
function pin(world, body, { point, axis }) {
  const ground = rigidBody.create(world, {
    shape: crashcat.emptyShape.create(),
    objectLayer: LAYER,
    motionType: MotionType.STATIC,
  });
  const [along, across] = [unit(axis), rotate(rotationOntoY(axis), [1, 0, 0])];
  crashcat.hingeConstraint.create(world, {
    bodyIdA: ground.id,
    bodyIdB: body.id,
    pointA: vec3(point),
    pointB: vec3(point),
    hingeAxisA: vec3(along),
    hingeAxisB: vec3(along),
    normalAxisA: vec3(across),
    normalAxisB: vec3(across),
    space: crashcat.ConstraintSpace.WORLD,
  });
}

/**
 * A pair of equal coefficients combines to the same.
 * @param {Scene3d} scene
 * @returns {Stepper}
 */
export function stageScene({ gravity, bodies: givenBodies, friction, restitution, step, fast }) {
  const world = createWorld(gravity);
  const bodies = givenBodies.map(({ origin, shape, density, velocity, angular_velocity: spin, hinge }) => {
    const body = rigidBody.create(world, {
      shape: createShape(shape, { density: density || 1 }),
      objectLayer: LAYER,
      motionType: density > 0 ? MotionType.DYNAMIC : MotionType.STATIC,
      position: vec3(origin),
      quaternion: quat(pose3d(shape).rotation),
      friction,
      restitution,
      linearDamping: 0,
      angularDamping: 0,
      motionQuality: fast ? MotionQuality.LINEAR_CAST : MotionQuality.DISCRETE,
    });
    rigidBody.setLinearVelocity(world, body, vec3(velocity));
    rigidBody.setAngularVelocity(world, body, vec3(spin));
    if (hinge) pin(world, body, hinge);
    return body;
  });
  return {
    step: () => crashcat.updateWorld(world, undefined, step),
    poses: () =>
      bodies.map((body) => ({ position: [...body.centerOfMassPosition], rotation: [...body.quaternion] })),
  };
}
