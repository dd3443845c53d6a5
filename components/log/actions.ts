"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { keyHashesOf } from "@/lib/lookups/list-lookups";
import { textSchema } from "@/lib/platform/validation";

export const hashKeyAction = action("integrator", z.object({ key: textSchema(200) }), async (_, { key }) =>
  keyHashesOf(key).join("."),
);
