// Any body whose mass is not 1.
import { Body, Circle } from "p2-es";

const body = new Body({ mass: 10 });
body.addShape(new Circle({ radius: 1 }));
console.log(`inverse inertia: got ${body.invInertia}, want ${1 / body.inertia}`);
