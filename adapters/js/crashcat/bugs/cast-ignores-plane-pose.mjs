// A ball of radius 1 falls from a height of 10 to 0, toward a plane that is placed at a height of 4.
import * as crashcat from "crashcat";

crashcat.registerAll();
/** @param {number} height */
const at = (height) =>
  /** @type {const} */ ([crashcat.EMPTY_SUB_SHAPE_ID, 0, 0, height, 0, 0, 0, 0, 1, 1, 1, 1]);
const ball = crashcat.sphere.create({ radius: 1 });
const plane = crashcat.plane.create({ plane: { normal: [0, 1, 0], constant: 0 } });
const hits = crashcat.createClosestCastShapeCollector();
crashcat.castShapeVsShape(
  hits,
  crashcat.createDefaultCastShapeSettings(),
  ball,
  ...at(10),
  0,
  -10,
  0,
  plane,
  ...at(4),
);
console.log(`fraction: got ${hits.hit.fraction}, want 0.5`);
