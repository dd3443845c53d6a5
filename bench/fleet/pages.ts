import { Command } from "commander";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { newOperator } from "@/test/support/admin";
import { startStage } from "../gateway/stage";
import { fillFleet, type Size } from "./fill";
import { millisecondsOf, timePages } from "./time-pages";

const PATHS = [
  "/admin",
  "/admin?window=30d",
  "/admin/fila",
  "/admin/tenants",
  "/admin/tenants?search=integracao+4&sort=name",
  "/admin/contas",
  "/admin/contas?search=conta+7&sort=name",
  "/admin/contas?sort=failureRatio&window=30d&page=2",
  "/admin/tenants/ten_0",
  "/admin/contas/acc_0",
];

const size = new Command("npm run bench:fleet --")
  .option("--accounts <n>", "twenty to a tenant", Number, 10_000)
  .option("--lookups <n>", "over 30 days, with two payments for every three", Number, 10_000_000)
  .parse()
  .opts<Size>();

const stage = await startStage();
try {
  console.log(
    `${size.accounts} accounts, ${size.lookups} lookups. First reading: ${(await fillFleet(size)).toFixed(1)} s`,
  );
  console.log(`A later update: ${(await millisecondsOf(() => updateFleet())).toFixed(0)} ms`);
  await timePages(stage.url, (await newOperator("admin")).id, PATHS);
} finally {
  await stage.stop();
}
