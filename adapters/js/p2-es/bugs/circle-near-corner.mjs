// A circle's centre is nearest to the polygon's corner at the origin, so the normal lies along that line.
import * as p2 from "p2-es";

const world = new p2.World({ gravity: [0, 0] });
for (const [shape, position] of /** @type {[p2.Shape, number[]][]} */ ([
  [new p2.Circle({ radius: 1 }), [-0.0625, 0.5]],
  [
    new p2.Convex({
      vertices: [
        [0, 0],
        [-4, -2],
        [4, -2],
        [4, 0],
      ],
    }),
    [0, 0],
  ],
])) {
  const body = new p2.Body({ mass: 1, position });
  body.addShape(shape);
  world.addBody(body);
}
world.step(1 / 60);
const [x, y] = world.narrowphase.contactEquations[0].normalA;
console.log(`slope of the normal: got ${x / y}, want -0.125`);
