// The numbers of a case, as tables.
import { commas, element, rounded } from "./dom.js";

/** Whether it is an object or a list of objects, and so not one quantity. @param {unknown} value @returns {boolean} */
const isBranch = (value) =>
  Array.isArray(value) ? value.some(isBranch) : value !== null && typeof value === "object";

/** Each quantity of an `in` or `out`, by its path. @param {any} value @returns {[string, unknown][]} */
function quantitiesOf(value, path = "") {
  if (!isBranch(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, child]) => quantitiesOf(child, path ? `${path}.${key}` : key));
}

/** A tensor, or a list of points, has a line for each row.
 * @param {unknown} value @param {(x: number) => string} numberText @returns {string} */
function quantityText(value, numberText) {
  const MOST_LINES = 8;
  if (!Array.isArray(value)) return typeof value === "number" ? numberText(value) : String(value ?? "NaN");
  const isFlatTensor = value.length === 9 && !Array.isArray(value[0]);
  const rows = isFlatTensor ? [0, 3, 6].map((row) => value.slice(row, row + 3)) : value;
  const parts = rows.map((part) => quantityText(part, numberText));
  if (!Array.isArray(rows[0])) return `[${parts.join(", ")}]`;
  if (parts.length > MOST_LINES + 1)
    parts.splice(MOST_LINES, Infinity, `and ${commas(parts.length - MOST_LINES)} more`);
  return parts.join("\n");
}

/** @param {string} kind @param {HTMLElement[]} rows @param {string} left */
function quantitiesTable(kind, rows, left) {
  const table = element("table", { class: `quantities ${kind}` }, element("tbody", {}, ...rows));
  return element("div", {}, table, left && element("p", { class: "faint" }, left));
}

/** Every output that fails is marked. Of many outputs, only those are shown. @param {import("./dom.js").Result} result */
export function outputsTable({ verdict, field = "", got, want, digits = 0, case: whole }) {
  const MOST_ROWS = 12;
  const wanted = new Map(quantitiesOf(whole?.want ?? {}));
  const failing = new Set(verdict === "undecided" ? [] : (whole?.failing ?? [field]));
  const given = new Map(quantitiesOf(whole?.out ?? {}));
  const isFlag = typeof given.get(field) === "boolean";
  if (!isFlag) given.set(field, got);
  wanted.set(field, isFlag ? want === 1 : want);
  const all = [...given.keys()];
  const chosen = all.length > MOST_ROWS ? [...new Set([field, ...failing])] : all;
  const rows = chosen.slice(0, MOST_ROWS).map((name) => {
    // Enough digits to show where what fails goes wrong.
    const shown = failing.has(name) || name === field ? Math.min(17, Math.max(7, Math.floor(digits) + 4)) : 6;
    const cell = (/** @type {string} */ kind, /** @type {unknown} */ value) =>
      element(
        "td",
        { class: kind },
        value === undefined ? "–" : quantityText(value, (x) => rounded(x, shown)),
      );
    return element(
      "tr",
      { class: `${failing.has(name) ? "failing" : ""} ${name === field ? "worst" : ""}` },
      element("th", { scope: "row" }, name),
      cell("got", given.get(name)),
      cell("want", wanted.get(name)),
    );
  });
  const left = chosen.length > MOST_ROWS ? `These fail too: ${chosen.slice(MOST_ROWS).join(", ")}.` : "";
  return quantitiesTable("outputs", rows, left);
}

/** @param {unknown} input */
export function inputsTable(input) {
  const MOST_ROWS = 40;
  // Five decimals at least, so that a shape far from the origin still has its size.
  const numberText = (/** @type {number} */ x) =>
    rounded(x, Math.min(17, 6 + Math.max(0, Math.floor(Math.log10(Math.abs(x))))));
  const all = quantitiesOf(input);
  const rows = all
    .slice(0, MOST_ROWS)
    .map(([name, value]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, name),
        element("td", {}, quantityText(value, numberText)),
      ),
    );
  const left =
    all.length > MOST_ROWS ? `And ${commas(all.length - MOST_ROWS)} more, which the record has.` : "";
  return quantitiesTable("inputs", rows, left);
}
