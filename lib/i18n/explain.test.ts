import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import { z } from "zod";
import { documentSchema } from "@/lib/pix/schemas";
import { ERRORS } from "@/lib/platform/errors";
import { textSchema } from "@/lib/platform/validation";
import common from "@/messages/pt-BR/common.json";
import { explainFailure, explainIssues } from "./explain";

const t = createTranslator({ locale: "pt-BR", messages: { common, reasons: { taken: "{name} já existe." } } });

test("every error code of the API has a text for the screens", () => {
  expect(Object.keys(ERRORS).filter((code) => !(code in common.errors))).toEqual([]);
});

test("each field of a form is told what it takes, in the reader's language", () => {
  const schema = z.object({
    name: textSchema(5),
    email: z.email(),
    document: documentSchema,
    limits: z.object({ day: z.int().max(1000) }),
    reason: z.string(),
  });
  const { error } = schema.safeParse(
    { name: "  ", email: "a", document: "1", limits: { day: 1001 } },
    { reportInput: true },
  );
  expect(explainIssues(t, error.issues).fields).toEqual({
    name: common.validation.required,
    email: common.validation.email,
    document: common.validation.field.document,
    "limits.day": "O máximo é 1.000.",
    reason: common.validation.required,
  });
});

test("a refusal's own reason is preferred to its code, and goes beside its field", () => {
  const failure = { code: "conflict", message: "", details: { field: "name", reason: "taken", name: "Loja" } };
  expect(explainFailure(t, failure)).toEqual({ message: "Loja já existe.", fields: { name: "Loja já existe." } });
  expect(explainFailure(t, { code: "conflict", message: "" })).toEqual({ message: common.errors.conflict, fields: {} });
});
