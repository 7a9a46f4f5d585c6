// Two circles share a centre. Any direction would do for the normal, but it must have one.
import * as p2 from "p2-es";

const world = new p2.World({ gravity: [0, 0] });
for (const [shape, position] of /** @type {[p2.Shape, number[]][]} */ ([
  [new p2.Circle({ radius: 1 }), [0, 0]],
  [new p2.Circle({ radius: 1 }), [0, 0]],
])) {
  const body = new p2.Body({ mass: 1, position });
  body.addShape(shape);
  world.addBody(body);
}
world.step(1 / 60);
const [x, y] = world.narrowphase.contactEquations[0].normalA;
console.log(`length of the normal: got ${Math.hypot(x, y)}, want 1`);
