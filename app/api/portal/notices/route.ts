import { z } from "zod";
import { portalRoute } from "@/lib/auth/portal-route";
import { openNotices } from "@/lib/enforcement/notices";

export const GET = portalRoute("integrator", z.object({}), openNotices);
