import { SESSION_COOKIE, startSession } from "@/lib/auth/sessions";
import { prisma } from "@/lib/platform/database";
import { alternate, spread } from "../gateway/load";

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Opens each page as this user, and prints how long it takes. */
export async function timePages(url: string, userId: string, paths: string[]): Promise<void> {
  const user = await prisma().user.findUniqueOrThrow({ where: { id: userId } });
  const headers = { cookie: `${SESSION_COOKIE}=${await startSession(user)}` };
  const open = async (path: string): Promise<void> => {
    const response = await fetch(url + path, { headers, redirect: "manual" });
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}`);
    await response.text();
  };
  const measures = paths.map((path) => [path, () => millisecondsOf(() => open(path))] as const);
  console.log("Milliseconds to the page's last byte: median (least–most) of 20");
  for (const [path, times] of Object.entries(await alternate(20, Object.fromEntries(measures)))) {
    console.log(`  ${path.padEnd(52)}${spread(times)}`);
  }
}
