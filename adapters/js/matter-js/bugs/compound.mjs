// Two squares of mass 4, each 4 from their centre, add 128 to the inertia that they have apart.
import Matter from "matter-js";

const parts = [-4, 4].map((x) => Matter.Bodies.rectangle(x, 0, 2, 2, { density: 1 }));
const want = parts[0].inertia + parts[1].inertia + 128;
console.log(`inertia: got ${Matter.Body.create({ parts }).inertia}, want ${want}`);
