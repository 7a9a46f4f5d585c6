// This tetrahedron of mass 1 has the moment 3/40 about each of x, y and z, through its centroid.
import rapier from "@dimforge/rapier3d-compat";

await rapier.init();
const world = new rapier.World({ x: 0, y: 0, z: 0 });
const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic());
const vertices = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
const corners = new Uint32Array([0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3]);
world.createCollider(rapier.ColliderDesc.trimesh(vertices, corners).setDensity(6), body);
world.step();
console.log(`moment about x: got ${body.effectiveAngularInertia().m11}, want ${3 / 40}`);
