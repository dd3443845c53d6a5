import { auditPageFilterSchema } from "@/components/audit/filters";
import { exportAudit } from "@/lib/audit/list-audit";
import { portalRoute } from "@/lib/auth/portal-route";

export const GET = portalRoute("viewer", auditPageFilterSchema, async (actor, filter) => exportAudit(actor, filter));
