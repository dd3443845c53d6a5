"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { cancelPayment } from "@/lib/payments/cancel";

export const cancelPaymentAction = action(
  "integrator",
  z.object({ accountId: z.string(), transactionId: z.string() }),
  (actor, { accountId, transactionId }) => cancelPayment(actor, accountId, transactionId),
);
