// physx-js-webidl is built for browsers alone, so it runs in a page of headless Chromium.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);

/** Opens a page that reads this folder's files from the disk, and nothing from the network. */
export async function openPage() {
  const { chromium } = await import("playwright-core");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage();
  const imports = { "physx-js-webidl": "/node_modules/physx-js-webidl/physx-js-webidl.mjs" };
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname !== "/") return route.fulfill({ path: fileURLToPath(new URL(`.${pathname}`, root)) });
    return route.fulfill({
      contentType: "text/html",
      body: `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`,
    });
  });
  await page.goto("http://localhost/");
  return { page, close: () => browser.close() };
}
