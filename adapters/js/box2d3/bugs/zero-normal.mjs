// Two circles share a centre. Any direction would do for the normal, but it must have one.
import load from "box2d3-wasm";

const b2 = await load();
const world = b2.b2CreateWorld(b2.b2DefaultWorldDef());
const [body] = [0, 1].map(() => {
  const made = b2.b2CreateBody(
    world,
    Object.assign(b2.b2DefaultBodyDef(), { type: b2.b2BodyType.b2_dynamicBody }),
  );
  b2.b2CreateCircleShape(
    made,
    b2.b2DefaultShapeDef(),
    Object.assign(new b2.b2Circle(), { center: new b2.b2Vec2(0, 0), radius: 1 }),
  );
  return made;
});
b2.b2World_Step(world, 1 / 60, 4);
const { x, y } = b2.b2Body_GetContactData(body, 1)[0].manifold.normal;
console.log(`length of the normal: got ${Math.hypot(x, y)}, want 1`);
