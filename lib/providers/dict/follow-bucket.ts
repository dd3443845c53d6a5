import { syncInstitutionBucket } from "@/lib/meter/buckets";
import { config } from "@/lib/platform/config";
import { repeat, type Stop } from "@/lib/platform/repeat";
import { withinTimeout } from "../adapters";
import { adapters } from "../index";
import type { Directory } from "../provider";
import type { Dict } from "./dict";

/** The DICT allows 60 readings a minute: enough for 20 instances. */
const PAUSE_MS = 20_000;

/** Other systems of the institution spend from the same bucket, so only the DICT knows its level. */
export function followInstitutionBucket(directory: Directory | Dict = adapters().directory): Stop {
  if (!("readInstitutionBucket" in directory)) return async () => {};
  return repeat("institution bucket", PAUSE_MS, async () =>
    syncInstitutionBucket(await withinTimeout(config().BALDE_PROVIDER_TIMEOUT_MS, directory.readInstitutionBucket)),
  );
}
