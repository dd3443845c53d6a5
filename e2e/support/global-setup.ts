import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnBalde, whenServing } from "@/test/support/instance";
import { RECEIVER_ENV } from "@/test/support/receiver";
import { TEST_SETTINGS } from "@/test/support/settings";

/** The production server as `npm start` leaves it, then started again with an operator's token. */
export default async function startServer() {
  // The tests can also be pointed at a server that is already running: see DEVELOPERS.md.
  if (process.env.E2E_URL) return;
  const directory = await mkdtemp(join(tmpdir(), "balde-e2e-"));
  const settings = { PORT: "0", BALDE_DATA_DIR: directory, BALDE_LOG_LEVEL: "warn" };
  await (await whenServing(spawnBalde(["start"], settings))).stop();
  const { BALDE_OPERATOR_TOKEN } = TEST_SETTINGS;
  const server = await whenServing(spawnBalde(["start"], { ...settings, ...RECEIVER_ENV, BALDE_OPERATOR_TOKEN }));
  Object.assign(process.env, { E2E_URL: server.url, E2E_DATA_DIR: directory, BALDE_OPERATOR_TOKEN });
  return async () => {
    const { output } = await server.stop();
    console.log(`The server's output:\n${output}`);
    await rm(directory, { recursive: true, force: true });
  };
}
