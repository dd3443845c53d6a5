"use server";

import { z } from "zod";
import { removalSchema } from "@/lib/audit/record-audit";
import { action } from "@/lib/auth/action";
import {
  createOperator,
  newOperatorSchema,
  operatorChangeSchema,
  removeOperator,
  updateOperator,
} from "@/lib/operators/operators";
import { createToken, newTokenSchema, revokeToken } from "@/lib/operators/tokens";

const id = z.string();

export const createOperatorAction = action("admin", newOperatorSchema, createOperator);

export const updateOperatorAction = action("admin", operatorChangeSchema.extend({ id }), (actor, { id, ...change }) =>
  updateOperator(actor, id, change),
);

export const removeOperatorAction = action("admin", removalSchema.extend({ id }), (actor, { id, reason }) =>
  removeOperator(actor, id, reason),
);

export const createTokenAction = action("admin", newTokenSchema, createToken);

export const revokeTokenAction = action("admin", removalSchema.extend({ id }), (actor, { id, reason }) =>
  revokeToken(actor, id, reason),
);
