// A ball of radius 1 is 2 above a half space. The order of the two should not matter.
import rapier from "@dimforge/rapier3d-compat";

await rapier.init();
const [ball, ground] = [new rapier.Ball(1), new rapier.HalfSpace({ x: 0, y: 1, z: 0 })];
const [above, origin, unturned] = [
  { x: 0, y: 3, z: 0 },
  { x: 0, y: 0, z: 0 },
  { x: 0, y: 0, z: 0, w: 1 },
];
const got = ball.contactShape(above, unturned, ground, origin, unturned, 10)?.distance;
const want = ground.contactShape(origin, unturned, ball, above, unturned, 10)?.distance;
console.log(`distance: got ${got}, want ${want}`);
