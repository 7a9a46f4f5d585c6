// What every adapter owes the protocol. Whether its engine is right is for the golden corpus to say.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
// These two run in another program, which only the scoreboard installs.
const ELSEWHERE = ["godot", "physx"];
const engines = readdirSync(root).filter(
  (name) => existsSync(join(root, name, "adapter.mjs")) && !ELSEWHERE.includes(name),
);

/**
 * @param {string} folder
 * @param {string[]} lines
 */
function run(folder, lines) {
  const input = lines.join("\r\n");
  const done = spawnSync(process.execPath, [join(folder, "adapter.mjs")], { input, encoding: "utf8" });
  const records = done.stdout.split("\n").filter(Boolean);
  return { status: done.status, stderr: done.stderr, records: records.map((line) => JSON.parse(line)) };
}

/**
 * An elastic head-on impact of mass 1 at speed 4 on mass 3 at rest: they leave at -2 and 2.
 * @param {2 | 3} dimension
 */
function headOn(dimension) {
  /** @param {number} x */
  const alongX = (x) => [x, 0, 0].slice(0, dimension);
  const tensor = [0, 1, 2].map((i) => [0, 1, 2].map((j) => Number(i === j)));
  const spin =
    dimension === 2 ? { inertia: 1, angular_velocity: 0 } : { inertia: tensor, angular_velocity: alongX(0) };
  const a = { mass: 1, position: alongX(-1), velocity: alongX(4), ...spin };
  const b = { mass: 3, position: alongX(1), velocity: alongX(0), ...spin };
  const op = `impulse${dimension}d`;
  return JSON.stringify({ id: op, op, in: { a, b, point: alongX(0), normal: alongX(2), restitution: 1 } });
}

test("the engines are found", () => assert.ok(engines.length >= 10));

for (const engine of engines) {
  test(`${engine} answers its own dimension, skips the other, and carries on after junk`, () => {
    const { status, stderr, records } = run(join(root, engine), [headOn(2), "", "{oops", headOn(3)]);
    const [hello, ...results] = records;
    assert.equal(hello.engine, engine);
    assert.equal(results.length, 2);
    assert.equal(results.filter(({ skip }) => skip).length, 1);
    const { out } = results.find(({ id }) => hello.ops.includes(id));
    // Havok's bodies move during an impact, which costs it a thousandth.
    const allowed = engine === "havok" ? 1e-2 : 1e-5;
    assert.ok(Math.abs(out.a.velocity[0] + 2) < allowed && Math.abs(out.b.velocity[0] - 2) < allowed);
    assert.match(stderr, /line 3 of standard input is not a case/);
    assert.equal(status, 2);
  });

  test(`${engine} names its install command when its package is missing`, () => {
    const copy = mkdtempSync(join(tmpdir(), "impulseref-js-"));
    try {
      for (const folder of ["shared", engine])
        cpSync(join(root, folder), join(copy, folder), { recursive: true });
      const { status, stderr, records } = run(join(copy, engine), []);
      assert.match(stderr, /is not installed\. Install it with: npm ci --prefix /);
      assert.deepEqual([status, records], [2, []]);
    } finally {
      rmSync(copy, { recursive: true });
    }
  });
}
