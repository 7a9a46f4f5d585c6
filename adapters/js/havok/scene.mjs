// Havok's world at its default settings: motion3d.

import { rotate, rotationOntoY } from "../shared/rotations.mjs";
import { subtract, unit } from "../shared/vectors.mjs";
import {
  addBody,
  createContainer,
  createShape,
  createWorld,
  havok,
  own,
  setMaterial,
  valueOf,
  vec3,
} from "./binding.mjs";

/** @import { HP_BodyId, HP_WorldId } from "@babylonjs/havok" */
/** @import { Scene3d, Stepper, Vector } from "../shared/records" */

export const sceneSettings = { HP_World_SetIdealStepTime: "the scene's step" };

/**
 * Locks all but the turn about the constraint's x axis.
 * @param {HP_WorldId} world
 * @param {HP_BodyId} body
 * @param {Vector} origin
 * @param {{point: Vector, axis: Vector}} hinge
 */
function pin(world, body, origin, { point, axis }) {
  const ground = addBody(world, createContainer([]), "STATIC");
  const joint = own(valueOf(havok.HP_Constraint_Create()), havok.HP_Constraint_Release);
  const [along, across] = [unit(axis), rotate(rotationOntoY(axis), [1, 0, 0])].map(vec3);
  havok.HP_Constraint_SetParentBody(joint, ground);
  havok.HP_Constraint_SetChildBody(joint, body);
  havok.HP_Constraint_SetAnchorInParent(joint, vec3(point), along, across);
  havok.HP_Constraint_SetAnchorInChild(joint, vec3(subtract(point, origin)), along, across);
  const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z } = havok.ConstraintAxis;
  for (const locked of [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z]) {
    havok.HP_Constraint_SetAxisMode(joint, locked, havok.ConstraintAxisLimitMode.LOCKED);
  }
  havok.HP_Constraint_SetEnabled(joint, 1);
}

/**
 * Continuous collision has no switch.
 * @param {Scene3d} scene
 * @returns {Stepper}
 */
export function stageScene(scene) {
  const world = createWorld(scene.gravity);
  havok.HP_World_SetIdealStepTime(world, scene.step);
  const bodies = scene.bodies.map(({ origin, shape, density, velocity, angular_velocity: spin, hinge }) => {
    const solid = createShape(shape);
    setMaterial(solid, scene);
    const body = addBody(world, solid, density > 0 ? "DYNAMIC" : "STATIC", origin);
    if (density > 0) {
      havok.HP_Shape_SetDensity(solid, density);
      havok.HP_Body_SetMassProperties(body, valueOf(havok.HP_Shape_BuildMassProperties(solid)));
      havok.HP_Body_SetLinearVelocity(body, vec3(velocity));
      havok.HP_Body_SetAngularVelocity(body, vec3(spin));
    }
    if (hinge) pin(world, body, origin, hinge);
    return body;
  });
  return {
    step: () => havok.HP_World_Step(world, scene.step),
    poses: () =>
      bodies.map((body) => {
        const [position, rotation] = valueOf(havok.HP_Body_GetQTransform(body));
        return { position, rotation };
      }),
  };
}
