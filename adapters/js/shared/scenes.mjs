// motion2d and motion3d: runs an engine's world through a scene, and writes the samples.

import { Skip } from "./answer.mjs";
import { multiply } from "./rotations.mjs";
import { addScaled, norm, subtract } from "./vectors.mjs";

/** @import { Pose, Quaternion, Scene, SceneInput, Shape2d, Shape3d, Stepper, Vector } from "./records" */

/** In metres a second. A scene in which a body starts this fast gets continuous collision. */
const FAST = 30;

/** @type {(points: Vector[]) => Vector} */
const mean = (points) =>
  points.reduce((sum, point) => addScaled(sum, 1, point)).map((x) => x / points.length);

/**
 * A shape's middle, where a user would put its body, and the shape as seen from there.
 * @param {Shape2d | Shape3d} shape
 */
export function centred(shape) {
  if (shape.type === "circle" || shape.type === "sphere" || shape.type === "box")
    return { origin: shape.center, shape: { ...shape, center: shape.center.map(() => 0) } };
  if ("p0" in shape) {
    const origin = mean([shape.p0, shape.p1]);
    return { origin, shape: { ...shape, p0: subtract(shape.p0, origin), p1: subtract(shape.p1, origin) } };
  }
  if (shape.type !== "polygon") throw new Skip(`the adapter stages no ${shape.type} in a scene`);
  const origin = mean(shape.vertices);
  return { origin, shape: { ...shape, vertices: shape.vertices.map((vertex) => subtract(vertex, origin)) } };
}

/**
 * An engine may have turned a body to lay its shape along an axis. A result starts from the shape's own
 * rotation.
 * @param {Pose} now
 * @param {Pose} start
 * @param {Shape2d | Shape3d} shape
 * @returns {Pose}
 */
function fromOwnRotation({ position, rotation }, start, shape) {
  if (typeof rotation === "number") return { position, rotation: rotation - Number(start.rotation) };
  const [x, y, z, w] = /** @type {Quaternion} */ (start.rotation);
  const own = (shape.type === "box" && shape.rotation) || [0, 0, 0, 1];
  return { position, rotation: multiply(multiply(rotation, [-x, -y, -z, w]), own) };
}

/**
 * @param {SceneInput} input
 * @returns {Scene<any, any>}
 */
export function readScene(input) {
  const bodies = input.bodies.map((body) => ({ ...body, ...centred(body.shape) }));
  return { ...input, bodies, fast: bodies.some(({ velocity }) => norm(velocity) >= FAST) };
}

/**
 * @param {Scene<any, any>} scene
 * @param {Pose[][]} poses of each body, at the start and then at each sample
 */
export const sceneResult = ({ bodies }, [starts, ...samples]) => ({
  samples: samples.map((now) => ({
    bodies: now.map((pose, i) => fromOwnRotation(pose, starts[i], bodies[i].shape)),
  })),
});

/**
 * @param {(scene: Scene<any, any>) => Stepper} stage makes the engine's world
 * @returns {(input: SceneInput) => {samples: {bodies: Pose[]}[]}}
 */
export function sceneOperation(stage) {
  return (input) => {
    const scene = readScene(input);
    const world = stage(scene);
    const poses = [world.poses()];
    while (poses.length <= input.samples) {
      for (let step = 0; step < input.steps_per_sample; step++) world.step();
      poses.push(world.poses());
    }
    return sceneResult(scene, poses);
  };
}
