// Capsules along y and x cross at the origin, so the only short way out is along z.
import { readFileSync } from "node:fs";

import load from "@babylonjs/havok";

const wasm = readFileSync(new URL("HavokPhysics.wasm", import.meta.resolve("@babylonjs/havok")));
const havok = await load({ wasmBinary: new Uint8Array(wasm).buffer });
const [[, world], [, body], [, hits]] = [
  havok.HP_World_Create(),
  havok.HP_Body_Create(),
  havok.HP_QueryCollector_Create(1),
];
havok.HP_Body_SetShape(body, havok.HP_Shape_CreateCapsule([-1, 0, 0], [1, 0, 0], 0.5)[1]);
havok.HP_World_AddBody(world, body, false);
havok.HP_World_Step(world, 1 / 60);
const [, alongY] = havok.HP_Shape_CreateCapsule([0, -1, 0], [0, 1, 0], 0.5);
havok.HP_World_ShapeProximityWithCollector(world, hits, [alongY, [0, 0, 0], [0, 0, 0, 1], 1, false, [0n]]);
const [, [, , onBody]] = havok.HP_QueryCollector_GetShapeProximityResult(hits, 0);
console.log(`z of the normal: got ${Math.abs(onBody[4][2])}, want 1`);
