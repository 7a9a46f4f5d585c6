// Two capsules of radius 0.5 cross in the plane x = 0, so they overlap by 1.
import rapier from "@dimforge/rapier3d-compat";

await rapier.init();
const capsule = new rapier.Capsule(1, 0.5);
const [origin, unturned] = [
  { x: 0, y: 0, z: 0 },
  { x: 0, y: 0, z: 0, w: 1 },
];
const contact = capsule.contactShape(
  origin,
  unturned,
  capsule,
  { x: 0, y: 0.5, z: 0.25 },
  { x: 0.6, y: 0, z: 0, w: 0.8 },
  0,
);
console.log(`distance: got ${contact?.distance}, want -1`);
