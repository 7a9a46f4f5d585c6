// Starts Godot without a display. Its scripts cannot read standard input, so they get a socket on loopback.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";

/** @import { AddressInfo, Socket } from "node:net" */

const PROGRAM = "godot3-server";

/** Exits with the install command if there is none. */
export function installedVersion() {
  const version = spawnSync(PROGRAM, ["--version"], { encoding: "utf8" }).stdout?.match(/^\d+(\.\d+)+/m);
  if (version) return version[0];
  console.error(`${PROGRAM} is not installed. Install it with: sudo apt-get install ${PROGRAM}`);
  process.exit(2);
}

/**
 * @param {Socket} socket
 * @param {number} size
 * @returns {Promise<Buffer>}
 */
async function receive(socket, size) {
  for (let data = size ? socket.read(size) : Buffer.alloc(0); ; data = socket.read(size)) {
    if (data) return data;
    await once(socket, "readable");
  }
}

export async function startGodot() {
  const server = createServer({ noDelay: true }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = {
    ...process.env,
    LANG: "en",
    ADAPTER_PORT: String(/** @type {AddressInfo} */ (server.address()).port),
  };
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  const godot = spawn(PROGRAM, ["--fixed-fps", "60", "--script", "server.gd"], {
    cwd,
    env,
    stdio: ["ignore", 2, 2],
  });
  godot.on("exit", (status) => status === 0 || process.exit(1));
  const [socket] = /** @type {Socket[]} */ (await once(server, "connection"));
  server.close();
  return {
    /** @param {object} request */
    async ask(request) {
      const [size, text] = [Buffer.alloc(4), Buffer.from(JSON.stringify(request))];
      size.writeUInt32LE(text.length);
      socket.write(Buffer.concat([size, text]));
      const count = (await receive(socket, 4)).readUInt32LE();
      const reply = await receive(socket, 8 * count);
      return Array.from({ length: count }, (_, i) => reply.readDoubleLE(8 * i));
    },
    close: () => socket.end(),
  };
}
