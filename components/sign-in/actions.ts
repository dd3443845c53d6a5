"use server";

import { toDataURL } from "qrcode";
import { z } from "zod";
import { action } from "@/lib/auth/action";
import { beginEnrolment, changePassword, dropSecondFactor, finishEnrolment } from "@/lib/auth/own-sign-in";
import { MAX_PASSWORD_LENGTH, passwordSchema } from "@/lib/auth/password";
import { textSchema } from "@/lib/platform/validation";

const currentPassword = z.string().max(MAX_PASSWORD_LENGTH);
const code = textSchema(64);

export const changePasswordAction = action(
  "self",
  z
    .object({ currentPassword, newPassword: passwordSchema, repeatedPassword: z.string() })
    .refine((input) => input.newPassword === input.repeatedPassword, {
      path: ["repeatedPassword"],
      params: { reason: "passwords_differ" },
    }),
  changePassword,
);

export const beginEnrolmentAction = action("self", z.object({ currentPassword }), async (user, input) => {
  const { secret, uri } = await beginEnrolment(user, input.currentPassword);
  return { secret, qrCode: await toDataURL(uri, { margin: 3, scale: 6 }) };
});

export const finishEnrolmentAction = action("self", z.object({ code }), (user, input) =>
  finishEnrolment(user, input.code),
);

export const dropSecondFactorAction = action("self", z.object({ currentPassword, code }), dropSecondFactor);
