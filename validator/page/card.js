// One case that did not pass.
import { linkTo } from "./address.js";
import { badge, button, element, percent, rounded } from "./dom.js";
import { figureOf } from "./figure.js";
import { inputsTable, outputsTable } from "./quantities.js";

/** @typedef {import("./dom.js").Result} Result */

/** @param {?number} [ratio] */
const shareText = (ratio) =>
  typeof ratio === "number" && ratio >= 1e-4 && ratio < 10
    ? percent(ratio)
    : `${rounded(ratio ?? Infinity, 3)} times`;

/** @param {number} ratio @param {number} digits */
const amountText = (ratio, digits) =>
  ratio < 10 ? percent(ratio, digits) : `${rounded(ratio, digits)} times its natural size`;

/** @param {Result} result */
function errorText({ error, relative, digits, tolerance, field = "", case: whole }) {
  if (typeof whole?.out?.[field] === "boolean") return `It should be ${!whole.out[field]}.`;
  if (typeof error !== "number") return "The result is not finite, or its error is too large to represent.";
  const off = relative ?? Infinity;
  if (!tolerance)
    return `Off by ${amountText(off, 3)}. Error ${rounded(error, 3)} where 16 is allowed; ${digits?.toFixed(1)} correct digits.`;
  // Enough digits that the two differ in print.
  let shown = 3;
  while (shown < 15 && amountText(off, shown) === amountText(tolerance, shown)) ++shown;
  return `Off by ${amountText(off, shown)}, where ${amountText(tolerance, 6)} is allowed.`;
}

/** @param {NonNullable<Result["broken_laws"]>} laws */
function lawsText(laws) {
  /** @type {string[]} */
  const unconserved = [];
  /** @type {string[]} */
  const conditions = [];
  for (const { law, amount, relative } of laws) {
    const size = rounded(amount ?? Infinity, 3);
    const by = `by ${size} (${shareText(relative)})`;
    if (law === "restitution") conditions.push(`the rebound misses restitution ${by}`);
    else if (law === "friction cone") conditions.push(`friction misses the cone ${by}`);
    else if (law === "friction direction") conditions.push(`friction is ${size}° from opposing the slip`);
    else unconserved.push(`${law} ${law === "energy" ? "rises" : "is off"} ${by}`);
  }
  /** @type {(what: string, parts: string[]) => string} */
  const sentence = (what, parts) => (parts.length > 0 ? `Breaks ${what}: ${parts.join("; ")}.` : "");
  return `${sentence("conservation", unconserved)} ${sentence("the impact law", conditions)}`.trim();
}

/** @param {string} command */
function commandLine(command) {
  const code = element("code", {}, command);
  let timer = 0;
  const say = (/** @type {string} */ outcome) => {
    copy.textContent = outcome;
    clearTimeout(timer);
    timer = setTimeout(() => (copy.textContent = "Copy"), 1500);
  };
  const copy = button("button", "Copy", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      say("Copied");
    } catch {
      say("Selected");
    }
  });
  copy.setAttribute("aria-live", "polite");
  return element("div", { class: "command" }, code, copy);
}

/** Its content is made when it is first opened. @param {string} title @param {() => Node} content */
function folded(title, content, open = false) {
  const node = element("details", open ? { open: "" } : {}, element("summary", { class: "faint" }, title));
  if (open) node.append(content());
  else node.addEventListener("toggle", () => node.append(content()), { once: true });
  return node;
}

/** @param {Result} result @param {import("./dom.js").Diagnosis[]} diagnoses its own
 * @param {boolean} alone it is the one case that the address names */
export function resultCard(result, diagnoses, alone) {
  const { id, op, case: whole } = result;
  const figure = figureOf(result);
  const tags = [result.everyday && "everyday", result.expected && "expected"].map(
    (tag) => tag && element("span", { class: "badge" }, tag),
  );
  const text = element(
    "div",
    {},
    element("header", {}, badge(result.verdict), element("h3", {}, linkTo({ case: id }, id)), ...tags),
    result.message && element("p", {}, result.message),
    result.field && outputsTable(result),
    result.field && element("p", { class: "faint" }, errorText(result)),
    result.broken_laws && element("p", {}, lawsText(result.broken_laws)),
    ...diagnoses.map(({ name, fix }, i) =>
      element(
        "p",
        { class: "hint" },
        i ? "Together with " : "Looks like ",
        element("b", {}, name),
        `. ${fix}`,
      ),
    ),
    result.unexplained !== undefined &&
      element("p", { class: "faint" }, `That leaves it off by ${percent(result.unexplained, 2)}.`),
    result.rerun && commandLine(result.rerun),
    result.explain && commandLine(result.explain),
    // A drawing in 3D is hard to read without its numbers.
    whole && folded("Inputs", () => inputsTable(whole.in), alone || figure?.classList.contains("solid")),
    whole &&
      folded("The record", () =>
        element("pre", {}, JSON.stringify({ id, op, in: whole.in, out: whole.out })),
      ),
  );
  return element("article", { class: "card result" }, text, figure);
}
