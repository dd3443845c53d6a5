import type { Demo } from "@/lib/demo/create-demo";
import { prisma } from "@/lib/platform/database";
import { isSandbox } from "@/lib/providers";
import { demoFile, isDemo } from "./demo";
import { IS_CHECKOUT } from "./package-root";
import type { LaunchSettings } from "./settings";

const BALDE = IS_CHECKOUT ? "npm run balde --" : "balde";

function introduceDemo(url: string, { integrator, operator, apiSecret, accountId, pixKey }: Demo): string[] {
  const width = Math.max(integrator.email.length, operator.email.length);
  return [
    "",
    `Sign in at ${url}/login`,
    `  Integrator  ${integrator.email.padEnd(width)}  ${integrator.password}`,
    `  Operator    ${operator.email.padEnd(width)}  ${operator.password}`,
    "",
    "Look up a Pix key:",
    `  curl -H "Authorization: Bearer ${apiSecret}" ${url}/v1/accounts/${accountId}/pix/key/${pixKey}`,
    "",
  ];
}

/** What a start prints once it serves: where it is, and how to get in. */
export async function greeting(url: string, settings: LaunchSettings, newDemo: Demo | undefined): Promise<string> {
  const lines = [`Balde is running at ${url}`];
  if (isSandbox()) lines.push("The provider is the sandbox: owners are invented, and no money moves.");
  if (newDemo) lines.push(...introduceDemo(url, newDemo));
  if (isDemo(settings)) lines.push(`The demo's logins and API secret are kept in ${demoFile(settings)}`);
  if (!(await prisma().user.findFirst({ where: { tenantId: null } }))) {
    lines.push(`Nobody can sign in as an operator yet. Run: ${BALDE} operator create you@example.com`);
  }
  return lines.join("\n");
}
