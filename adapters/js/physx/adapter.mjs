// PhysX 5, through physx-js-webidl. This file passes cases to operations.mjs, which runs in a browser.

import { atDefaults, installedVersion, serveWith } from "../shared/protocol.mjs";
import { openPage } from "./browser.mjs";

const version = `physx-js-webidl ${installedVersion("physx-js-webidl")}`;
const { page, close } = await openPage();
const engine = await page.evaluateHandle(
  async ([path, defaults]) => (await import(String(path))).start(defaults),
  ["/physx/operations.mjs", atDefaults],
);
const { ops, settings } = await engine.evaluate((started) => started.hello);

// As text, which crosses to the page much faster than an object does.
await serveWith({ engine: "physx", version, precision: "f32", settings, ops }, async (record) =>
  JSON.parse(await engine.evaluate((started, line) => started.respond(line), JSON.stringify(record))),
);
await close();
