// A box of restitution 1 meets a wall corner first, at 1 pixel a step. One more iteration should not matter.
import Matter from "matter-js";

const { Bodies, Body, Composite, Engine } = Matter;
const [got, want] = [4, 5].map((velocityIterations) => {
  const engine = Engine.create({ gravity: { x: 0, y: 0 }, velocityIterations });
  const box = Bodies.rectangle(0, 0, 40, 40, {
    angle: Math.PI / 4,
    restitution: 1,
    friction: 0,
    frictionAir: 0,
  });
  Composite.add(engine.world, [box, Bodies.rectangle(50.5, 0, 40, 400, { isStatic: true })]);
  Body.setVelocity(box, { x: 1, y: 0 });
  while (engine.pairs.list.length === 0) Engine.update(engine, 1000 / 60);
  return Body.getVelocity(box).x;
});
console.log(`velocity after the impact: got ${got}, want ${want}`);
