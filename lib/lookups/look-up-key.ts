import { z } from "zod";
import { requireAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { decide } from "@/lib/meter/scheduler";
import { type Step, type Turn, WAIT } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import { documentForPayer } from "@/lib/pix/document";
import { type DeclaredKeyType, KEY_TYPES, type MalformedKey, type PixKey, parseKey } from "@/lib/pix/key";
import { type Failure, failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { metrics } from "@/lib/platform/metrics";
import type { FoundAnswer } from "@/lib/providers/provider";
import { type Allowance, allowanceOf } from "./allowance";
import { limitsGate, providerGate } from "./gates";
import { gatherInsisting, habits } from "./habits";
import { type Answer, answerFromMemory, type LookupDecision, recall } from "./recall";
import { recordKey, recordMalformedKey } from "./recorded-key";
import type { Asking } from "./records";
import { type AnsweredTrip, prepareKey, prepareSettlement, sendTrip, settleTrip, startTrip, type Trip } from "./trip";
import { TurnJournal } from "./turn-journal";
import { TurnKeys } from "./turn-keys";
import { type PendingTrip, TurnTrips } from "./turn-trips";

export const keyOwnerSchema = z.object({
  key: z.string().meta({ description: "The canonical key." }),
  keyType: z.enum(KEY_TYPES),
  ownerName: z.string(),
  ownerTradeName: z.string().nullable(),
  ownerDocument: z.string().meta({ description: "A whole CNPJ, or a masked CPF.", examples: ["***.982.247-**"] }),
  ownerType: z.enum(["NATURAL_PERSON", "LEGAL_PERSON"]),
  bankName: z.string(),
  bankIspb: z.string(),
  cached: z.boolean(),
});

/** All that a payer may see of a key. */
export type KeyOwner = z.infer<typeof keyOwnerSchema>;
export type LookupRequest = { key: string; keyType?: DeclaredKeyType; noCache?: boolean };
export type LookupResult = ({ owner: KeyOwner } | { failure: Failure }) & { allowance: Allowance };

function ownerOf({ key, type }: PixKey, { owner, bank }: FoundAnswer, cached: boolean): KeyOwner {
  return {
    key,
    keyType: type,
    ownerName: owner.name,
    ownerTradeName: owner.tradeName ?? null,
    ownerDocument: documentForPayer(owner.document),
    ownerType: owner.type,
    bankName: bank.name,
    bankIspb: bank.ispb,
    cached,
  };
}

function decided(turn: Turn, asking: Asking, answer: Answer): LookupDecision {
  return { allowance: allowanceOf(turn.use(TurnAccounts).get(asking.accountId)), ...answer };
}

/** Everything between the access check and the provider, in the order in which a lookup meets it. */
function admission(
  payerId: string,
  asking: Asking,
  key: PixKey | MalformedKey,
  noCache: boolean,
): Step<LookupDecision | { trip: Trip }> {
  let awaitedTrip: PendingTrip | undefined;

  function answerWithoutTrip(turn: Turn): Answer | typeof WAIT | null {
    const trips = turn.use(TurnTrips);
    if (trips.failedTechnically(awaitedTrip)) return { failure: failure("provider_unavailable") };
    const keys = turn.use(TurnKeys);
    const memory = { entry: keys.entry(asking), denial: keys.denial(asking.keyHash) };
    const remembered = answerFromMemory(memory, noCache, turn.now);
    if (remembered) return remembered;
    awaitedTrip = trips.forKey(payerId, asking);
    return awaitedTrip ? WAIT : null;
  }

  return {
    payerId,
    tenantId: asking.tenantId,
    prepare(turn) {
      prepareKey(turn, asking);
      if (habits().get(asking.accountId) === "trip") turn.use(TurnBuckets).needInstitution();
      if (awaitedTrip) turn.use(TurnTrips).needFailure(awaitedTrip);
    },
    async run(turn) {
      const answer = key.type && answerWithoutTrip(turn);
      if (answer) return answer === WAIT ? WAIT : decided(turn, asking, answer);

      const account = turn.use(TurnAccounts).get(asking.accountId);
      const journal = turn.use(TurnJournal);
      const gate =
        (await limitsGate(turn, account, { policyBinds: true })) ?? (key.type && (await providerGate(turn, account)));
      if (gate) return gate === WAIT ? WAIT : decided(turn, asking, { failure: journal.recordRefusal(asking, gate) });

      if (key.type) return { trip: await startTrip(turn, account, asking, key) };
      journal.recordLookup(asking, { id: newId("lk"), outcome: "MALFORMED", failure: null, tripMs: null });
      return decided(turn, asking, { failure: { code: "invalid_pix_key", message: key.problem } });
    },
  };
}

function settlement(trip: AnsweredTrip): Step<LookupDecision> {
  const { record } = trip;
  return {
    payerId: record.payerId,
    tenantId: record.tenantId,
    settles: true,
    prepare: (turn) => prepareSettlement(turn, trip),
    async run(turn) {
      const result = await settleTrip(turn, trip);
      if ("found" in result) return decided(turn, record, { found: result.found, cached: false });
      if ("failure" in result) return decided(turn, record, result);
      return decided(turn, record, { failure: turn.use(TurnJournal).recordRefusal(record, result.refusal) });
    },
  };
}

/** Refusals are counted where they are recorded, with their rule. */
function stepOf(answer: Answer): string | undefined {
  if ("found" in answer) return "cache";
  const { code } = answer.failure;
  return code === "pix_key_not_found" ? "denial_record" : code === "invalid_pix_key" ? "malformed" : undefined;
}

/** Asks who owns a key. A refusal is a result here, not an exception: it is routine, and it carries the allowance. */
export async function lookUpKey(actor: Actor, accountId: string, request: LookupRequest): Promise<LookupResult> {
  const { tenantId, payerId } = await requireAccount(actor, accountId, "read");
  const key = parseKey(request.key, request.keyType);
  const recorded = key.type ? recordKey(key) : recordMalformedKey(request.key);
  const asking: Asking = { tenantId, accountId, origin: "EXPLICIT", paymentId: null, ...recorded };
  const noCache = request.noCache ?? false;

  const habit = habits().get(accountId) ?? "memory";
  if (habit === "refusal") await gatherInsisting();
  const remembered = habit === "memory" && key.type && !noCache ? await recall(asking) : null;
  const admitted = remembered ?? (await decide(admission(payerId, asking, key, noCache)));
  const decision = "trip" in admitted ? await decide(settlement(await sendTrip(admitted.trip))) : admitted;
  const step = "trip" in admitted ? "trip" : stepOf(admitted);
  habits().set(accountId, step === undefined ? "refusal" : step === "trip" ? "trip" : "memory");
  if (step) metrics().decisions.inc({ decision: step, rule: "" });
  if ("failure" in decision) return decision;
  return { owner: ownerOf(key as PixKey, decision.found, decision.cached), allowance: decision.allowance };
}
