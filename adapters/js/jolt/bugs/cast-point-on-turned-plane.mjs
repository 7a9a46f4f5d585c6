// A plane through the origin is turned to face along x, and a ball is cast at it.
import load from "jolt-physics";

const jolt = await load();
// The queries are registered when the first interface is made.
const [pairs, layers] = [
  new jolt.ObjectLayerPairFilterTable(1),
  new jolt.BroadPhaseLayerInterfaceTable(1, 1),
];
const filter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
const filters = {
  mObjectLayerPairFilter: pairs,
  mBroadPhaseLayerInterface: layers,
  mObjectVsBroadPhaseLayerFilter: filter,
};
new jolt.JoltInterface(Object.assign(new jolt.JoltSettings(), filters));

const wall = Object.assign(new jolt.TransformedShape(), {
  mShape: new jolt.PlaneShape(new jolt.Plane(new jolt.Vec3(0, 1, 0), 0)),
  mShapePositionCOM: new jolt.RVec3(0, 0, 0),
  mShapeRotation: new jolt.Quat(0, 0, -Math.SQRT1_2, Math.SQRT1_2),
});
const start = jolt.RMat44.prototype.sTranslation(new jolt.RVec3(5, 0, 0));
const cast = new jolt.RShapeCast(
  new jolt.SphereShape(1),
  new jolt.Vec3(1, 1, 1),
  start,
  new jolt.Vec3(-10, 0, 0),
);
const hits = new jolt.CastShapeClosestHitCollisionCollector();
wall.CastShape(cast, new jolt.ShapeCastSettings(), new jolt.RVec3(0, 0, 0), hits, new jolt.ShapeFilter());
console.log(`x of the point: got ${hits.mHit.mContactPointOn2.GetX()}, want 0`);
