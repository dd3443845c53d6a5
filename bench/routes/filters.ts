const LOOKUPS = ["outcome=NOT_FOUND", "outcome=REJECTED", "origin=PIX_OUT"];
const PAYMENTS = ["status=FAILED", "search=nenhum"];
const USAGE = ["window=30d&page=2", "q=conta+7"];
const AUDIT = ["search=nenhum", "action=operator"];
const NO_SUCH_KEY = "key=ninguem@example.com";

/** Routes are also timed with these queries. A filter that matches nothing is the worst case: no page cuts it short. */
const FILTERS: Record<string, string[]> = {
  "/balde": USAGE,
  "/balde/{accountId}": ["window=30d"],
  "/consultas": [...LOOKUPS, "accountId={accountId}&outcome=REJECTED", "keyHashes=nenhum"],
  "/pagamentos": [...PAYMENTS, "accountId={accountId}&status=FAILED"],
  "/pagamentos/extrato": ["accountId={accountId}"],
  "/admin": ["window=30d"],
  "/admin/auditoria": AUDIT,
  "/admin/contas": ["search=conta+7&sort=name", "sort=failureRatio&window=30d&page=2"],
  "/admin/tenants": ["search=integracao+4&sort=name"],
  "/v1/accounts/{accountId}/pix/lookups": [...LOOKUPS, NO_SUCH_KEY],
  "/v1/accounts/{accountId}/pix/out": PAYMENTS,
  "/v1/accounts/{accountId}/pix/traffic": ["window=30d"],
  "/v1/admin/audit": [...AUDIT, "to=2000-01-01T00:00:00Z"],
  "/v1/lookups": [...LOOKUPS, NO_SUCH_KEY],
  "/v1/payments": [...PAYMENTS, "externalId=nenhum"],
  "/v1/usage": USAGE,
  "/v1/webhooks/{webhookId}/events": ["status=FAILED", "status=PENDING", "type=pix.out.partial"],
};

export function queriesOf(method: string, route: string): string[] {
  const filters = (method === "GET" && FILTERS[route]) || [];
  return ["", ...filters.map((filter) => `?${filter}`)];
}
