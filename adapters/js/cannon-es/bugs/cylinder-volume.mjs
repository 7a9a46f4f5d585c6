// A cylinder of radius 1 and height 2, with sides enough to be round.
import { Cylinder } from "cannon-es";

console.log(`volume: got ${new Cylinder(1, 1, 2, 256).volume()}, want ${2 * Math.PI}`);
