import { Command } from "commander";
import { closeDatabase } from "@/lib/platform/database";
import { setClock } from "@/test/support/admin";
import { startTestCluster } from "@/test/support/cluster";
import { TEST_SETTINGS } from "@/test/support/settings";
import { ABUSIVE, HONEST, measureSignals, sumOf } from "./measure-signals";

const { seed, tenants } = new Command("npm run bench:signals --")
  .option("--seed <n>", "the thresholds were chosen on seeds below 10", Number, 102)
  .option("--tenants <n>", "about twenty accounts each", Number, 80)
  .parse()
  .opts();

const cluster = await startTestCluster();
try {
  Object.assign(process.env, TEST_SETTINGS, { DATABASE_URL: await cluster.createDatabase() });
  // The hour and the weekday shape the traffic, so they are part of the seed.
  await setClock(Date.UTC(2040, 0, 1) + seed * 31 * 3_600_000);
  const results = await measureSignals(seed, tenants);
  const line = (label: string, profiles: string[], more = ""): void => {
    const { accounts, queued } = sumOf(results, profiles);
    console.log(`${label.padEnd(14)}${queued} of ${accounts} (${((100 * queued) / accounts).toFixed(1)}%)  ${more}`);
  };
  for (const profile of [...ABUSIVE, ...HONEST]) line(profile, [profile], JSON.stringify(results[profile]?.signals));
  line("all abusive", ABUSIVE);
  line("all honest", HONEST);
} finally {
  await closeDatabase();
  await cluster.remove();
}
