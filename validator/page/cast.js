// Draws two shapes, the way that b takes, and where it is wanted and said to stop.
import { Canvas, isPoint } from "./canvas.js";
import { drawPair } from "./contact.js";
import { middleOf, pairOutlines } from "./shapes.js";
import { moved } from "./space.js";

/** @type {import("./figure.js").Draw} */
export function drawCast({ in: input, out, want = {} }, view) {
  const at = (/** @type {import("./canvas.js").Outline} */ b, /** @type {number} */ fraction) => ({
    ...b,
    vertices: b.vertices.map((vertex) => moved(vertex, fraction, input.translation)),
    edges: [],
  });
  const places = (/** @type {import("./canvas.js").Outline} */ b) => [b, at(b, want.fraction ?? 1)];
  const pair = pairOutlines(input, places),
    canvas = new Canvas([pair.a, ...places(pair.b)], view),
    start = middleOf(pair.b.vertices);
  drawPair(canvas, pair);
  canvas.line("guide", start, moved(start, 1, input.translation));
  for (const [kind, hit] of Object.entries({ want, got: out })) {
    if (hit.hit === false) {
      canvas.note("A miss, so not drawn", kind);
      continue;
    }
    const stops = canvas.isFinite(hit.fraction, `${kind} fraction`);
    if (stops) canvas.overlay(kind, at(pair.b, hit.fraction), `${kind} place of b`);
    canvas.dot(kind, hit.point, `${kind} point`);
    const from = [hit.point, want.point].find((point) => isPoint(point) && canvas.shows(point));
    canvas.arrow(kind, from ?? start, hit.normal, { size: 1, pixels: 50, name: `${kind} normal` });
  }
  return {
    canvas,
    key: ["want", "got"],
    caption: "The line is b's whole way. Outlines are where it stops, dots the hit's point, and arrows its normal.",
  };
}
