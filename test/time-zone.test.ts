import { expect, test } from "vitest";
import { withClient } from "@/lib/launcher/with-client";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";

test("times are the same instants on a database whose zone is not UTC", async () => {
  const url = process.env.DATABASE_URL;
  const name = new URL(url).pathname.slice(1);
  await withClient(url, (client) => client.query(`ALTER DATABASE ${name} SET timezone = 'America/Sao_Paulo'`));
  const frozenAt = new Date("2031-05-06T07:08:09.123Z");
  const stored = await prisma().settings.update({ where: { id: 1 }, data: { frozenAt } });
  expect([await readClock(), stored.frozenAt]).toEqual([frozenAt, frozenAt]);
});
