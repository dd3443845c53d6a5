import { expect } from "vitest";
import { prisma } from "@/lib/platform/database";

type Answer = { status: number; body: { transactionId?: string } };

/** The payment that an answer accepted, once it matches `expected`. */
export async function reaches(account, { status, body }: Answer, expected: object) {
  expect(body.transactionId, `${status} ${JSON.stringify(body)}`).toBeDefined();
  let payment: Awaited<ReturnType<typeof account.payment>>;
  const read = async () => (payment = await account.payment(body.transactionId));
  await expect.poll(read, { interval: 25 }).toMatchObject(expected);
  return payment;
}

export const ended = (account, answer: Answer) => reaches(account, answer, { endedAt: expect.any(String) });

/** Waits run on real time. This moves a payment's deadlines as if that much more of it had passed. */
export async function age({ body }: Answer, ms: number) {
  await prisma().$transaction(async (database) => {
    const where = { id: body.transactionId };
    const { payerId } = await database.payment.findUniqueOrThrow({ where });
    await database.$executeRaw`SELECT FROM buckets WHERE id = ${payerId} FOR NO KEY UPDATE`;
    const { progress, dueAt } = await database.payment.findUniqueOrThrow({ where });
    const deadlines = progress as Record<string, number>;
    for (const name of ["expiresAt", "patientUntil"]) if (deadlines[name]) deadlines[name] -= ms;
    await database.payment.update({ where, data: { progress, dueAt: dueAt && new Date(dueAt.getTime() - ms) } });
  });
}
