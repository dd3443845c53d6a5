import { prisma } from "@/lib/platform/database";

export type AccountOption = { value: string; label: string };

/** Checks no access: callers pass a tenant that their actor reaches. */
export async function accountOptions(tenantId: string): Promise<AccountOption[]> {
  const accounts = await prisma().account.findMany({ where: { tenantId }, select: { id: true, name: true } });
  const { compare } = new Intl.Collator("pt-BR", { numeric: true });
  return accounts.map(({ id, name }) => ({ value: id, label: name })).sort((a, b) => compare(a.label, b.label));
}

/** Checks no access: callers pass records that their actor has read. */
export async function accountNames(records: { accountId: string }[]): Promise<Record<string, string>> {
  const ids = [...new Set(records.map(({ accountId }) => accountId))];
  const accounts = await prisma().account.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } });
  return Object.fromEntries(accounts.map(({ id, name }) => [id, name]));
}
