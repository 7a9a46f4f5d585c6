// Draws two shapes, with the wanted and the given contact.
import { Canvas, isPoint } from "./canvas.js";
import { middleOf, pairOutlines } from "./shapes.js";

/** @param {Canvas} canvas @param {Record<string, import("./canvas.js").Outline>} pair */
export function drawPair(canvas, pair) {
  for (const [name, outline] of Object.entries(pair)) {
    canvas.outline(`shape ${name}`, outline);
    canvas.label(name, middleOf(outline.vertices));
  }
}

/** @type {import("./figure.js").Draw} */
export function drawContact({ in: input, out, want = {} }, view) {
  const pair = pairOutlines(input),
    canvas = new Canvas(Object.values(pair), view);
  drawPair(canvas, pair);
  for (const [kind, contact] of Object.entries({ want, got: out })) {
    const points = [contact.point_a, contact.point_b].filter(isPoint);
    if (points.length === 2) canvas.line(`guide ${kind}`, points[0], points[1]);
    for (const name of ["point_a", "point_b"]) canvas.dot(kind, contact[name], `${kind} ${name}`);
    const from = points.find((point) => canvas.shows(point)) ?? want.point_a;
    canvas.arrow(kind, from, contact.normal, { size: 1, pixels: 50, name: `${kind} normal` });
  }
  return {
    canvas,
    key: ["want", "got"],
    caption: "Dots are the contact's points, and arrows its normal, from a to b.",
  };
}
