import { Command } from "commander";
import { SESSION_COOKIE, startSession } from "@/lib/auth/sessions";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { prisma } from "@/lib/platform/database";
import { newOperator } from "@/test/support/admin";
import { alternate, spread } from "../gateway/load";
import { startStage } from "../gateway/stage";
import { fillFleet, type Size } from "./fill";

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

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

const stage = await startStage();
try {
  console.log(
    `${size.accounts} accounts, ${size.lookups} lookups. First reading: ${(await fillFleet(size)).toFixed(1)} s`,
  );
  console.log(`A later update: ${(await millisecondsOf(() => updateFleet())).toFixed(0)} ms`);
  const operator = await prisma().user.findUniqueOrThrow({ where: { id: (await newOperator("admin")).id } });
  const headers = { cookie: `${SESSION_COOKIE}=${await startSession(operator)}` };
  const open = async (path: string): Promise<void> => {
    const response = await fetch(stage.url + path, { headers, redirect: "manual" });
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}`);
    await response.text();
  };
  const measures = PATHS.map((path) => [path, () => millisecondsOf(() => open(path))] as const);
  console.log("Milliseconds to the page's last byte: median (least–most) of 20");
  for (const [path, times] of Object.entries(await alternate(20, Object.fromEntries(measures)))) {
    console.log(`  ${path.padEnd(52)}${spread(times)}`);
  }
} finally {
  await stage.stop();
}
