// A contact closes at 1 m/s, because one body spins. With a restitution of 1 it should open as fast.
import { Body, ContactEquation, GSSolver, Vec3, World } from "cannon-es";

const world = new World();
const [floor, body] = [
  new Body({ mass: 0 }),
  new Body({ mass: 1, position: new Vec3(1, 0, 0), angularVelocity: new Vec3(0, 0, 1) }),
];
for (const added of [floor, body]) world.addBody(added);
const contact = Object.assign(new ContactEquation(floor, body), {
  ni: new Vec3(0, 1, 0),
  rj: new Vec3(-1, 0, 0),
  restitution: 1,
});
contact.setSpookParams(1e100, 1e100, 1);
const solver = new GSSolver();
solver.addEquation(contact);
solver.solve(1, world);
console.log(`opening speed: got ${body.velocity.y - body.angularVelocity.z}, want 1`);
