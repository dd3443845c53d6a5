"use server";

import { verifyAudit, verifyQuerySchema } from "@/lib/audit/verify-audit";
import { action } from "@/lib/auth/action";

export const verifyAuditAction = action("viewer", verifyQuerySchema, (_actor, { head }) => verifyAudit(head));
