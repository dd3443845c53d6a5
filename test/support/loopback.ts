import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** Listens on a free loopback port. */
export async function listen(server: Server, scheme = "http") {
  server.keepAliveTimeout = 120_000;
  await once(server.listen(0, "127.0.0.1", 4096), "listening");
  return {
    url: `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

/** The request's JSON, or undefined if it has none or its sender went away. */
export const readJson = (request: IncomingMessage) =>
  text(request)
    .then(JSON.parse)
    .catch(() => undefined);
