import { prisma } from "@/lib/platform/database";
import type { WooviApproval } from "@/prisma/generated/client";

/** How long an unanswered approval may still be at work before another is sent. */
const APPROVAL_GRACE_SECONDS = 120;

export function readApproval(transferId: string): Promise<WooviApproval | null> {
  return prisma().wooviApproval.findUnique({ where: { transferId } });
}

/** Records a creation before it leaves. False if the transfer was given up, or may exist under another AppID. */
export async function claimCreation(transferId: string, fingerprint: string): Promise<boolean> {
  const claimed = await prisma().$executeRaw`
    INSERT INTO woovi_approvals AS approval (transfer_id, created_with) VALUES (${transferId}, ${fingerprint})
    ON CONFLICT (transfer_id) DO UPDATE SET created_with = excluded.created_with
    WHERE approval.failure_reason IS NULL AND approval.outstanding = 0
      AND coalesce(approval.created_with, excluded.created_with) = excluded.created_with`;
  return claimed === 1;
}

/** For a first creation whose AppID was refused, so that a better one can take its place. */
export async function releaseCreation(transferId: string): Promise<void> {
  await prisma().wooviApproval.update({ where: { transferId }, data: { createdWith: null } });
}

/** Gives up a transfer only if nothing about it was ever sent. */
export async function giveUpUnsent(transferId: string, reason: string): Promise<boolean> {
  const givenUp = await prisma().$executeRaw`
    INSERT INTO woovi_approvals AS approval (transfer_id, failure_reason) VALUES (${transferId}, ${reason})
    ON CONFLICT (transfer_id) DO UPDATE SET failure_reason = coalesce(approval.failure_reason, excluded.failure_reason)
    WHERE approval.created_with IS NULL AND approval.last_sent_at IS NULL`;
  return givenUp === 1;
}

/** Records an approval before it leaves. False if the transfer was given up, or another approval may be at work. */
export async function claimApproval(transferId: string): Promise<boolean> {
  const claimed = await prisma().$executeRaw`
    INSERT INTO woovi_approvals AS approval (transfer_id, outstanding, last_sent_at) VALUES (${transferId}, 1, now())
    ON CONFLICT (transfer_id) DO UPDATE SET outstanding = approval.outstanding + 1, last_sent_at = now()
    WHERE approval.failure_reason IS NULL
      AND (approval.outstanding = 0 OR approval.last_sent_at < now() - ${APPROVAL_GRACE_SECONDS}::int * interval '1 second')`;
  return claimed === 1;
}

/** For an approval that is known to have done nothing. */
export async function releaseApproval(transferId: string): Promise<void> {
  await prisma().wooviApproval.update({ where: { transferId }, data: { outstanding: { decrement: 1 } } });
}

/** Makes sure that the transfer is never approved. False if it may have been already. */
export async function giveUp(transferId: string, reason: string): Promise<boolean> {
  const givenUp = await prisma().$executeRaw`
    INSERT INTO woovi_approvals AS approval (transfer_id, failure_reason) VALUES (${transferId}, ${reason})
    ON CONFLICT (transfer_id) DO UPDATE SET failure_reason = coalesce(approval.failure_reason, excluded.failure_reason)
    WHERE approval.outstanding = 0`;
  return givenUp === 1;
}
