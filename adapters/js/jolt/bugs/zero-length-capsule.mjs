// A capsule of no height and density 1.
import load from "jolt-physics";

const jolt = await load();
const capsule = Object.assign(new jolt.CapsuleShapeSettings(0, 1), { mDensity: 1 }).Create().Get();
console.log(`mass: got ${capsule.GetMassProperties().mMass}, want ${(4 * Math.PI) / 3}`);
