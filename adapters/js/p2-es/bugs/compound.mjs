// Two discs of radius 1, each 1 from the centre, share a mass of 2.
import { Body, Circle } from "p2-es";

const body = new Body({ mass: 2 });
for (const x of [-1, 1]) body.addShape(new Circle({ radius: 1 }), [x, 0]);
console.log(`inertia: got ${body.inertia}, want 3`);
