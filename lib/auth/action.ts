import { unstable_rethrow } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { z } from "zod";
import { runToTheEnd } from "@/lib/http/handlers-in-progress";
import { failureOf } from "@/lib/http/reply";
import { explainFailure, explainIssues } from "@/lib/i18n/explain";
import { BaldeError } from "@/lib/platform/errors";
import { parseInput } from "@/lib/platform/validation";
import type { ActionResult, ServerAction } from "./action-result";
import { type ActorOf, type Caller, requireCaller } from "./callers";
import { signedInUser } from "./current";
import type { SignedIn } from "./sessions";

/** "self" is a user managing their own sign-in, which is allowed even while a required second factor is missing. */
export type ActionCaller = Caller | "self" | "public";

type Subject<C extends ActionCaller> = C extends Caller ? ActorOf<C> : C extends "self" ? SignedIn : null;

async function admit(caller: ActionCaller): Promise<unknown> {
  if (caller === "public") return null;
  const user = await signedInUser();
  if (caller !== "self") return requireCaller(user, caller);
  if (!user) throw new BaldeError("unauthorized");
  return user;
}

/** A server action: checks who is calling, then the input, and answers any refusal in the reader's language. */
export function action<C extends ActionCaller, Schema extends z.ZodType, Data>(
  caller: C,
  schema: Schema,
  run: (actor: Subject<C>, input: z.output<Schema>) => Promise<Data>,
): ServerAction<Data> & { access: C; schema: Schema } {
  async function call(input: unknown): Promise<ActionResult<Data>> {
    try {
      const subject = (await admit(caller)) as Subject<C>;
      // parseInput refuses text that can't be stored, but stops at the first field, and a form wants them all.
      const parsed = schema.safeParse(parseInput(z.unknown(), input), { reportInput: true });
      if (parsed.success) return { ok: true, data: await runToTheEnd(() => run(subject, parsed.data)) };
      return {
        ok: false,
        errorCode: "invalid_request",
        ...explainIssues(await getTranslations(), parsed.error.issues),
      };
    } catch (error) {
      unstable_rethrow(error);
      const failure = failureOf(error);
      return { ok: false, errorCode: failure.code, ...explainFailure(await getTranslations(), failure) };
    }
  }
  return Object.assign(call, { access: caller, schema });
}
