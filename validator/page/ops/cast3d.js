// The two solids, with where the moving one is wanted and said to stop.
import { drawCast } from "../cast.js";
import { registerDrawing } from "../figure.js";

registerDrawing("cast3d", drawCast);
