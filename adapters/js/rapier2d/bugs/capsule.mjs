// A capsule of radius 1 whose ends are 2 apart: a square and two half discs.
import rapier from "@dimforge/rapier2d-compat";

await rapier.init();
const world = new rapier.World({ x: 0, y: 0 });
const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic());
world.createCollider(rapier.ColliderDesc.capsule(1, 1), body);
console.log(`inertia: got ${body.principalInertia()}, want ${16 / 3 + 1.5 * Math.PI}`);
