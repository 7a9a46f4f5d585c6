// A kinematic paddle turns at 1 rad/s into a ball that is 2 from its axis.
import * as crashcat from "crashcat";

const { MotionType, rigidBody } = crashcat;
crashcat.registerAll();
const settings = { ...crashcat.createWorldSettings(), gravityEnabled: false };
const objectLayer = crashcat.addObjectLayer(settings, crashcat.addBroadphaseLayer(settings));
crashcat.enableCollision(settings, objectLayer, objectLayer);
const world = crashcat.createWorld(settings);
const paddle = rigidBody.create(world, {
  shape: crashcat.box.create({ halfExtents: [3, 0.1, 1] }),
  objectLayer,
  motionType: MotionType.KINEMATIC,
  friction: 0,
});
const ball = rigidBody.create(world, {
  shape: crashcat.sphere.create({ radius: 0.5 }),
  objectLayer,
  motionType: MotionType.DYNAMIC,
  position: [2, 0.599, 0],
  friction: 0,
});
rigidBody.setAngularVelocity(world, paddle, [0, 0, 1]);
crashcat.updateWorld(world, undefined, 1 / 60);
console.log(`speed of the ball: got ${ball.motionProperties.linearVelocity[1]}, want 2`);
