import { type Database, prisma } from "./database";

/** The fleet's time: the database's clock, or the frozen test clock. Time-outs and retries use real time instead. */
export async function readClock(database: Database = prisma()): Promise<Date> {
  const [{ ms }] = await database.$queryRaw<[{ ms: number }]>`SELECT epoch_ms(balde_now()) AS ms`;
  return new Date(ms);
}
