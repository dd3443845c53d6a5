import { type Bucket, refilled } from "@/lib/limits/bucket";
import { createBatcher } from "@/lib/platform/batcher";
import { gatewaySql } from "@/lib/platform/gateway-pool";
import { processWide } from "@/lib/platform/process-wide";
import { BUCKET_COLUMNS, INSTITUTION } from "./buckets";
import { type MeasuredAccount, measureAt } from "./measure";

/** One reading of the meter, from which all the figures of an answer are derived, so that they agree. */
export type Reading = { account: MeasuredAccount; institution: Bucket; now: number };

const READ_FLEET = {
  name: "read-clock-and-institution",
  text: `SELECT epoch_ms(balde_now()) AS now, ${BUCKET_COLUMNS} FROM buckets WHERE id = '${INSTITUTION}'`,
};

async function readAll(accountIds: string[]): Promise<Reading[]> {
  const [{ now, ...stored }] = (await gatewaySql(READ_FLEET)) as [Bucket & { now: number }];
  const institution = refilled(stored, now);
  const accounts = await measureAt(gatewaySql, [...new Set(accountIds)], now);
  const byId = new Map(accounts.map((account) => [account.id, account]));
  return accountIds.map((id) => ({ account: byId.get(id) as MeasuredAccount, institution, now }));
}

const batcher = processWide("meterReader", () => createBatcher(readAll));

/** Takes an account that exists, and checks no access. */
export function readMeter(accountId: string): Promise<Reading> {
  return batcher()(accountId);
}
