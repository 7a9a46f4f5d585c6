// A capsule of almost no length is a sphere.
import { capsule, computeMassProperties, massProperties, registerAll, sphere } from "crashcat";

registerAll();
const [got, want] = [
  capsule.create({ halfHeightOfCylinder: 1e-9, radius: 1 }),
  sphere.create({ radius: 1 }),
].map((shape) => computeMassProperties(massProperties.create(), shape).inertia[0]);
console.log(`inertia: got ${got}, want ${want}`);
