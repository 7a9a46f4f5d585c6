// A cylinder is swept through a box. The binding runs only in a browser.
import { openPage } from "../browser.mjs";

const { page, close } = await openPage();
const hit = await page.evaluate(async () => {
  /** @type {any} */
  const px = await (await import("physx-js-webidl")).default();
  px.CreateFoundation(px.PHYSICS_VERSION, new px.PxDefaultAllocator(), new px.PxDefaultErrorCallback());
  const [start, origin] = [-5, 0].map(
    (x) => new px.PxTransform(new px.PxVec3(x, 0, 0), new px.PxQuat(0, 0, 0, 1)),
  );
  const cylinder = px.PxConvexCoreGeometryFactory.prototype.createFromCylinder(
    new px.PxConvexCoreCylinder(1, 1),
    0,
  );
  const box = new px.PxBoxGeometry(1, 1, 1);
  return px.PxGeometryQuery.prototype.sweep(
    new px.PxVec3(1, 0, 0),
    10,
    cylinder,
    start,
    box,
    origin,
    new px.PxSweepHit(),
  );
});
await close();
console.log(`hits: got ${Number(hit)}, want 1`);
