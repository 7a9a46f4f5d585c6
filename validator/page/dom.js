// Builds the page from nodes, never from markup, so that users' text stays text.

/** @typedef {Record<string, number>} Verdicts */
/** @typedef {{counts: Verdicts, digits: {median: ?number, worst: ?number}, within?: Record<string, number>}} Counts */
/** @typedef {Counts & {everyday: Counts}} Group */
/** @typedef {{name: string, explains: number, cause: string, fix: string}} Diagnosis */
/** @typedef {{op: string, field: string, says: string, explains: number}} Pattern */
/** @typedef {{in: any, out: any, want?: any, failing?: string[], scene?: any}} Case */
/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string} verdict
 * @property {string} [op]
 * @property {string} [family]
 * @property {string} [field]
 * @property {string} [message]
 * @property {string} [diagnosis]
 * @property {string} [together_with]
 * @property {number} [unexplained]
 * @property {string} [rerun]
 * @property {string} [explain]
 * @property {boolean} [everyday]
 * @property {boolean} [expected]
 * @property {?number} [error]
 * @property {?number} [relative]
 * @property {number} [tolerance]
 * @property {number} [digits]
 * @property {unknown} [got]
 * @property {unknown} [want]
 * @property {{law: string, amount: ?number, relative: ?number}[]} [broken_laws]
 * @property {Case} [case]
 */
/**
 * @typedef {Group & {name?: string, ok: boolean, summary: string, settings: Record<string, unknown>,
 *   unlisted: number, diagnoses: Diagnosis[], patterns?: Pattern[], operations: Record<string, Group>,
 *   families: Record<string, Group>, results: Result[]}} Run
 */
/** @typedef {{title: string, faults: string[], remarks: string[], order: number[]}} Words */
/** @typedef {Node | string | false | null | undefined} Child */

export const VERDICTS = ["pass", "imprecise", "wrong", "error", "missing", "undecided", "skipped"];
export const FAILING = ["wrong", "imprecise", "error", "missing"];
export const JUDGED = ["pass", "imprecise", "wrong", "undecided"];

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) if (child) node.append(child);
  return node;
}

// A comma is part of a number only between thousands, and not in a list.
const NUMBER = /(-?(?:\d{1,3}(?:,\d{3}){1,6}(?!\.?\d|e)|\d[\d.]{0,30}(?:e[-+]?)?\d{1,3})%?)/;

/** The same text, but a line cannot break inside any of its numbers. @param {Child} child @returns {Child[]} */
function withWholeNumbers(child) {
  if (typeof child !== "string") return [child];
  return child
    .split(NUMBER)
    .map((part, i) => (i % 2 ? fill(document.createElement("span"), { class: "number" }, [part]) : part));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children.flatMap(withWholeNumbers));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svgElement(tag, attributes, ...children) {
  // The parser knows SVG's namespace, which spares the page its only address.
  const namespace = /** @type {Element} */ (document.getElementById("svg")).namespaceURI;
  return fill(document.createElementNS(namespace, tag), attributes, children);
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {() => void} action
 */
export function button(kind, label, action) {
  const node = element("button", { type: "button", class: kind }, label);
  node.addEventListener("click", action);
  return node;
}

/** Takes the keyboard and the view to a part of the page. @param {HTMLElement} node */
export function moveTo(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
  node.scrollIntoView();
}

/** @param {number} count */
export const commas = (count) => count.toLocaleString("en-US");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${commas(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {Verdicts} counts
 * @param {string[]} verdicts
 */
export const total = (counts, verdicts = VERDICTS) =>
  verdicts.reduce((sum, verdict) => sum + counts[verdict], 0);

/**
 * @param {number} x
 * @param {number} digits
 */
export function rounded(x, digits) {
  const near = Number(x.toPrecision(digits));
  return near !== 0 && (Math.abs(near) >= 1e6 || Math.abs(near) < 1e-4) ? near.toExponential() : String(near);
}

/** Rounded down, so that 100% means all. @param {number} part @param {number} whole */
export const shareOf = (part, whole) => `${(Math.floor((1000 * part) / whole) / 10).toFixed(1)}%`;

/** @param {number} ratio */
export const percent = (ratio, digits = 3) => `${rounded(100 * ratio, digits)}%`;

/** @param {string} verdict */
export const badge = (verdict) => element("span", { class: `badge ${verdict}` }, verdict);

/** @param {Verdicts} counts */
export function bar(counts) {
  const present = VERDICTS.filter((verdict) => counts[verdict] > 0);
  const label = present.map((verdict) => `${commas(counts[verdict])} ${verdict}`).join(", ");
  const parts = present.map((verdict) =>
    element("span", { class: verdict, style: `flex:${counts[verdict]}` }),
  );
  return element("div", { class: "bar", role: "img", "aria-label": label, title: label }, ...parts);
}

/** @param {string[]} names */
export function tableHead(names) {
  return element(
    "thead",
    {},
    element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name))),
  );
}
