import { keyedHash, seal } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { APP_ID_PURPOSE } from "@/lib/providers/woovi/api";

export async function storeAppId(accountId: string, appId: string) {
  const values = {
    sealedAppId: seal(APP_ID_PURPOSE, appId),
    fingerprint: keyedHash(APP_ID_PURPOSE, appId),
    updatedAt: new Date(),
  };
  await prisma().wooviCredential.upsert({ where: { accountId }, create: { accountId, ...values }, update: values });
}
