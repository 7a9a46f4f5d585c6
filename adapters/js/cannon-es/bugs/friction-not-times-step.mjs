// A box slides at 5 m/s with a friction of 0.1. After half a second it should have lost 0.5 m/s.
import { Body, Box, Plane, Vec3, World } from "cannon-es";

const world = new World({ gravity: new Vec3(0, 0, -10) });
world.defaultContactMaterial.friction = 0.1;
const shape = new Box(new Vec3(1, 1, 0.1));
const box = new Body({
  mass: 1,
  shape,
  position: new Vec3(0, 0, 0.1),
  velocity: new Vec3(5, 0, 0),
  linearDamping: 0,
});
for (const body of [new Body({ shape: new Plane() }), box]) world.addBody(body);
for (let step = 0; step < 30; step++) world.step(1 / 60);
console.log(`speed: got ${box.velocity.x}, want 4.5`);
