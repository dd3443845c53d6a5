import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, isIPv6, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type createNextServer from "next";
import { handlersInProgress } from "@/lib/http/handlers-in-progress";
import { shortCutSlot } from "@/lib/http/short-cut-slot";
import { log } from "@/lib/platform/log";
import { escapeApiPath } from "./api-path";
import { CommandError } from "./command-error";
import { PACKAGE_ROOT } from "./package-root";
import type { LaunchSettings } from "./settings";

/** Longer than the idle time-out of common proxies, so that it is never Balde that closes a connection being reused. */
const KEEP_ALIVE_MS = 620_000;
const BACKLOG = 4096;
const DRAIN_POLL_MS = 10;

export type WebServer = {
  url: string;
  /** Takes no more connections, and resolves once every request in progress is answered. */
  drain(): Promise<void>;
};

async function listen(server: Server, { PORT, BALDE_HOST }: LaunchSettings): Promise<number> {
  await once(server.listen(PORT, BALDE_HOST, BACKLOG), "listening").catch(({ code }) => {
    if (code === "EADDRINUSE") throw new CommandError(`PORT ${PORT} is already in use. Set PORT to another one.`);
    if (code === "EACCES") throw new CommandError(`This user may not listen on PORT ${PORT}.`);
    throw new CommandError(`BALDE_HOST (${BALDE_HOST}) is not an address of this machine: ${code}.`);
  });
  return (server.address() as AddressInfo).port;
}

/** Fails now, and not after a minute of building, if the address cannot be had. */
export async function checkAddress(settings: LaunchSettings): Promise<void> {
  const probe = createServer();
  await listen(probe, settings);
  probe.close().closeAllConnections();
  await once(probe, "close");
}

function reachableUrl(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

/** Serves the production build in that folder, or with none the source, with hot reload. */
export async function startWebServer(settings: LaunchSettings, build: string | undefined): Promise<WebServer> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const port = await listen(server, settings);
  const url = reachableUrl(settings.BALDE_HOST, port);
  Object.assign(process.env, build && { BALDE_BUILD_DIR: build }, {
    NODE_ENV: build ? "production" : "development",
    PORT: String(port),
    NEXT_TELEMETRY_DISABLED: "1",
    // Where Next calls itself to follow a server action's redirect. It must not go out through a proxy.
    __NEXT_PRIVATE_ORIGIN: url,
    // The launcher has read .env, and checked what it holds.
    __NEXT_PROCESSED_ENV: "true",
  });
  // Loaded only now, because Next and React read NODE_ENV as they load.
  const next: typeof createNextServer = createRequire(import.meta.url)("next");
  const app = next({ dev: !build, dir: PACKAGE_ROOT, hostname: settings.BALDE_HOST, port, httpServer: server });
  const prepared = app.prepare();
  const handle = app.getRequestHandler();

  // Next's own promise cannot tell when a request is over: it may never settle if the client has gone.
  const latestResponses = new Map<Socket, ServerResponse>();
  server.on("connection", (socket) => socket.once("close", () => latestResponses.delete(socket)));
  const isAnswering = (): boolean =>
    handlersInProgress().count > 0 || [...latestResponses.values()].some((response) => !response.writableFinished);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    latestResponses.set(request.socket, response);
    try {
      request.url = escapeApiPath(request.url ?? "/");
      if (!server.listening) response.shouldKeepAlive = false;
      await prepared;
      await (shortCutSlot().shortCut?.(request, response) ?? handle(request, response));
    } catch (error) {
      log.error({ reason: (error as Error).name }, "request could not be handled");
      response.destroy();
    }
  }
  server.on("request", answer);
  await prepared;

  return {
    url,
    async drain() {
      server.close();
      for (const response of latestResponses.values()) response.shouldKeepAlive = false;
      while (isAnswering()) await sleep(DRAIN_POLL_MS);
      if (!build) await app.close();
    },
  };
}
