// The adapter's side of the protocol: a hello, then one result line for each case line.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { answer } from "./answer.mjs";

const root = new URL("..", import.meta.url);

/** Whether to leave iterations, thresholds and margins as the engine ships them, to show what they change. */
export const atDefaults = "ENGINE_DEFAULTS" in process.env;

/**
 * The installed version of an engine. Exits with the install command if there is none, so call it before
 * importing the engine.
 * @param {string} packageName
 * @returns {string}
 */
export function installedVersion(packageName) {
  try {
    return JSON.parse(readFileSync(new URL(`node_modules/${packageName}/package.json`, root), "utf8"))
      .version;
  } catch {
    const folder = fileURLToPath(root).replaceAll("'", "'\\''");
    console.error(`${packageName} is not installed. Install it with: npm ci --prefix '${folder}'`);
    process.exit(2);
  }
}

/**
 * @param {string} line
 * @returns {{id?: string, op: string, in: object} | null} null unless the line is a case
 */
function parseCase(line) {
  try {
    const record = JSON.parse(line);
    return typeof record.op === "string" && record.in instanceof Object ? record : null;
  } catch {
    return null;
  }
}

/** @param {object} record */
function print(record) {
  process.stdout.write(`${JSON.stringify(record)}\n`);
}

/**
 * Answers the cases on standard input until it ends.
 * @param {{engine: string, version: string, precision: "f32" | "f64", settings: object, ops: string[]}} hello
 * @param {(record: {op: string, in: object}) => object | Promise<object>} respond gives a result without its id
 */
export async function serveWith(hello, respond) {
  process.stdout.on("error", () => process.exit(1));
  print({ ...hello, edition: 2 });
  let lineNumber = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber += 1;
    if (line.trim() === "") continue;
    const record = parseCase(line.trim());
    if (record) {
      print({ id: record.id, ...(await respond(record)) });
    } else {
      console.error(`line ${lineNumber} of standard input is not a case: expected JSON with "op" and "in"`);
      process.exitCode = 2;
    }
  }
}

/**
 * As `serveWith`, for an engine in this process.
 * @param {Omit<Parameters<typeof serveWith>[0], "ops">} hello
 * @param {import("./answer.mjs").Operations} operations
 */
export const serve = (hello, operations) =>
  serveWith({ ...hello, ops: Object.keys(operations) }, (record) => answer(operations, record));
