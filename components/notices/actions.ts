"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { acknowledgeNotice } from "@/lib/enforcement/notices";

export const acknowledgeNoticeAction = action("integrator", z.object({ id: z.string() }), (actor, { id }) =>
  acknowledgeNotice(actor, id),
);
