// The operations, in the browser. The binding cannot edit a contact, so one is staged as two overlapping spheres.

import { Skip, answer } from "../shared/answer.mjs";
import { ballsOfBodies, impulseOperation, simultaneousOperation } from "../shared/impacts.mjs";
import { principalInertia, rotationOf } from "../shared/rotations.mjs";
import { sceneOperation } from "../shared/scenes.mjs";
import { fromXyz } from "../shared/vectors.mjs";
import {
  advance,
  attach,
  createDynamic,
  createMaterial,
  createScene,
  scoped,
  transform,
  vec3,
} from "./binding.mjs";
import { cast3d, contact3d, mass3d } from "./queries.mjs";
import { stageScene } from "./scene.mjs";

/** @import * as Records from "../shared/records" */

// Friction's lever arm grows with the overlap, but a gap that rounding opens is no impact in so short a step.
const ROUGH_OVERLAP = 2 ** -19;
const DEFAULT_POSITION_ITERATIONS = 4;

/** @param {boolean} atDefaults */
const settingsFor = (atDefaults) => ({
  timeStep: 2 ** -30,
  bounceThresholdVelocity: atDefaults ? 2 : 1e-30,
  velocityIterations: atDefaults ? 1 : 255,
  maxDepenetrationVelocity: 1e-30,
  maxAngularVelocity: 1e15,
  scenes: {},
});

/**
 * Every body is dynamic: PhysX reads a mass or a moment of 0 as immovable.
 * @param {Records.Impact<Records.Body3d>} impact
 * @param {ReturnType<typeof settingsFor>} settings
 */
function resolve(impact, settings) {
  if (impact.contacts.length > 31) throw new Skip("a collision filter keeps only 32 contacts apart");
  const scene = createScene(
    [0, 0, 0],
    (desc) => (desc.bounceThresholdVelocity = settings.bounceThresholdVelocity),
  );
  const material = createMaterial(impact);
  const balls = ballsOfBodies(impact, impact.friction > 0 ? ROUGH_OVERLAP : undefined);
  const bodies = impact.bodies.map((given, index) => {
    const body = createDynamic(transform(given.position, rotationOf(given)));
    for (const { center, radius, label } of balls[index])
      attach(body, { type: "sphere", center, radius }, material, 1 << label);
    const { moments, frame } = principalInertia(given);
    body.setMass(given.mass);
    body.setMassSpaceInertiaTensor(vec3(moments));
    body.setCMassLocalPose(transform([0, 0, 0], frame));
    body.setSolverIterationCounts(DEFAULT_POSITION_ITERATIONS, settings.velocityIterations);
    body.setMaxDepenetrationVelocity(settings.maxDepenetrationVelocity);
    body.setMaxAngularVelocity(settings.maxAngularVelocity);
    body.setLinearVelocity(vec3(given.velocity));
    body.setAngularVelocity(vec3(given.angular_velocity));
    scene.addActor(body);
    return body;
  });
  advance(scene, settings.timeStep);
  return bodies.map((body) => ({
    velocity: fromXyz(body.getLinearVelocity()),
    angular_velocity: fromXyz(body.getAngularVelocity()),
  }));
}

/** @param {boolean} atDefaults */
export function start(atDefaults) {
  const settings = settingsFor(atDefaults);
  const operations = {
    mass3d: scoped(mass3d),
    contact3d: scoped(contact3d),
    cast3d: scoped(cast3d),
    impulse3d: scoped(impulseOperation((impact) => resolve(impact, settings))),
    simultaneous3d: scoped(simultaneousOperation((impact) => resolve(impact, settings))),
    motion3d: scoped(sceneOperation(stageScene)),
  };
  return {
    hello: { ops: Object.keys(operations), settings },
    /** @param {string} line */
    respond: (line) => JSON.stringify(answer(operations, JSON.parse(line))),
  };
}
