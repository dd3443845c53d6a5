import { createServer, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type {
  FoundAnswer,
  LookupAnswer,
  LookupQuestion,
  TransferAnswer,
  TransferOrder,
} from "@/lib/providers/provider";
import { listen, readJson } from "./loopback";

/** Ways to not answer: cut the connection, say nothing ever, a 500, a 200 that isn't JSON, or any raw reply. */
export type Fault = "drop" | "hang" | "500" | "garbage" | { httpStatus: number; body: string };

export type LookupReply = LookupAnswer | "FOUND" | "NOT_FOUND" | "REJECTED" | "BLOCKED" | "RATE_LIMITED" | Fault;

/** A bare fault does nothing at the provider. `{ lost }` takes effect, and then the answer is replaced by the fault. */
export type TransferReply =
  TransferAnswer | "COMPLETED" | "PENDING" | "FAILED" | Fault | { lost: "COMPLETED" | "FAILED"; fault?: Fault };

type LookupCall = LookupQuestion & { receivedAt: number };
type TransferCall = TransferOrder & { id: string; receivedAt: number; attempt: number };

/** One reply for every call, a list used in order (its last repeats), or a function, which may take its time. */
type Script<Call, Reply> = Reply | Reply[] | ((call: Call) => Reply | Promise<Reply>);

export const OWNER_DOCUMENT = "52998224725";

/** The default answer: a CPF or CNPJ key belongs to that document, any other key to OWNER_DOCUMENT. */
export function found(
  { key, keyType }: { key: string; keyType?: string },
  overrides: Partial<FoundAnswer> = {},
): FoundAnswer {
  return {
    outcome: "FOUND",
    owner:
      keyType === "CNPJ"
        ? { type: "LEGAL_PERSON", name: "Padaria Aurora Ltda", tradeName: "Pão da Aurora", document: key }
        : { type: "NATURAL_PERSON", name: "Maria da Silva", document: keyType === "CPF" ? key : OWNER_DOCUMENT },
    bank: { ispb: "00000208", name: "Banco de Teste" },
    recipient: { branch: "0042", accountNumber: "0007654321" },
    ...overrides,
  };
}

class Scripts<Call extends { key: string }, Reply> {
  private readonly byKey = new Map<string | undefined, Script<Call, Reply>>();

  constructor(private readonly otherwise: (call: Call) => Reply) {}

  set(...args: [Script<Call, Reply>] | [string, Script<Call, Reply>]) {
    const [key, script] = args.length === 1 ? [undefined, args[0]] : args;
    this.byKey.set(key, Array.isArray(script) ? [...script] : script);
  }

  clear() {
    this.byKey.clear();
  }

  async reply(call: Call): Promise<Reply> {
    const script = this.byKey.get(call.key) ?? this.byKey.get(undefined) ?? this.otherwise;
    if (Array.isArray(script)) return (script.length > 1 ? script.shift() : script[0]) as Reply;
    return typeof script === "function" ? (script as (call: Call) => Reply)(call) : script;
  }
}

class Gate {
  opened: Promise<void> | undefined;
  release = () => {};

  hold() {
    this.opened ??= new Promise((resolve) => {
      this.release = () => {
        this.opened = undefined;
        resolve();
      };
    });
    return this.release;
  }
}

function isFault(reply: unknown): reply is Fault {
  return typeof reply === "string" ? ["drop", "hang", "500", "garbage"].includes(reply) : "httpStatus" in Object(reply);
}

function send(response: ServerResponse, reply: unknown) {
  const end = (status: number, body: string) =>
    response
      .writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(body) })
      .end(body);
  if (!isFault(reply)) end(200, JSON.stringify(reply));
  else if (reply === "drop") response.destroy();
  else if (reply === "500") end(500, "{}");
  else if (reply === "garbage") end(200, "<html>Maintenance</html>");
  else if (reply !== "hang") end(reply.httpStatus, reply.body);
}

/**
 * A provider behind the bridge protocol, on loopback. Unscripted, it finds every key but those that start with
 * "missing" (NOT_FOUND) or "rejected" (REJECTED), and completes every transfer.
 */
export async function startBridge({ token }: { token?: string } = {}) {
  const lookupScripts = new Scripts<LookupCall, LookupReply>(({ key }) =>
    key.startsWith("missing") ? "NOT_FOUND" : key.startsWith("rejected") ? "REJECTED" : "FOUND",
  );
  const transferScripts = new Scripts<TransferCall, TransferReply>(() => "COMPLETED");
  const gates = { lookups: new Gate(), transfers: new Gate() };
  const attempts = new Map<string, number>();
  const ended = new Map<string, TransferAnswer>();

  const state = {
    /** Every question, in order of arrival, recorded before any delay or gate. */
    lookups: [] as LookupCall[],
    /** Every transfer request, repeats included. */
    transfers: [] as TransferCall[],
    /** The transfers that moved money, by id. */
    paid: new Map<string, TransferCall>(),
    lookupDelayMs: 0,
    transferDelayMs: 0,
    connections: 0,
  };

  async function answerLookup(question: LookupQuestion) {
    const call = { ...question, receivedAt: Date.now() };
    state.lookups.push(call);
    await gates.lookups.opened;
    if (state.lookupDelayMs) await sleep(state.lookupDelayMs);
    const reply = await lookupScripts.reply(call);
    if (reply === "FOUND") return found(call);
    return typeof reply === "string" && !isFault(reply) ? { outcome: reply } : reply;
  }

  /** Once a transfer has ended, only a fault can keep its status from being told. */
  function record(call: TransferCall, answer: TransferAnswer) {
    if (ended.has(call.id)) return ended.get(call.id);
    if (answer.status === "COMPLETED" || answer.status === "FAILED") ended.set(call.id, answer);
    if (answer.status === "COMPLETED") state.paid.set(call.id, call);
    return answer;
  }

  async function answerTransfer(id: string, order: TransferOrder) {
    const call = { ...order, id, receivedAt: Date.now(), attempt: (attempts.get(id) ?? 0) + 1 };
    attempts.set(id, call.attempt);
    state.transfers.push(call);
    await gates.transfers.opened;
    if (state.transferDelayMs) await sleep(state.transferDelayMs);
    const reply = await transferScripts.reply(call);
    if (isFault(reply)) return reply;
    if (typeof reply === "string") return record(call, { status: reply });
    if (!("lost" in reply)) return record(call, reply);
    if (ended.has(id)) return ended.get(id);
    record(call, { status: reply.lost });
    return reply.fault ?? "drop";
  }

  const server = createServer(async (request, response) => {
    const body = await readJson(request);
    const transferId = request.url?.match(/^\/transfers\/([^/]+)$/)?.[1];
    if (token && request.headers.authorization !== `Bearer ${token}`) send(response, { httpStatus: 401, body: "{}" });
    else if (body && request.method === "POST" && request.url === "/lookups") send(response, await answerLookup(body));
    else if (body && request.method === "PUT" && transferId) send(response, await answerTransfer(transferId, body));
    else send(response, { httpStatus: 404, body: "{}" });
  }).on("connection", () => state.connections++);
  const { url, close } = await listen(server);

  return Object.assign(state, {
    url,
    close,
    /** The settings that point Balde at this bridge. */
    env: { BALDE_PROVIDER_URL: url, ...(token && { BALDE_PROVIDER_TOKEN: token }) },
    /** `onLookup(script)` for every key, `onLookup(key, script)` for one canonical key. */
    onLookup: lookupScripts.set.bind(lookupScripts),
    /** `onTransfer(script)` for every transfer, `onTransfer(key, script)` for those to one canonical key. */
    onTransfer: transferScripts.set.bind(transferScripts),
    /** Keeps answers back until the returned function is called. */
    holdLookups: () => gates.lookups.hold(),
    holdTransfers: () => gates.transfers.hold(),
    lookupsOf: (keyOrAccountId: string) =>
      state.lookups.filter(({ key, accountId }) => key === keyOrAccountId || accountId === keyOrAccountId),
    transfersOf: (keyOrAccountId: string) =>
      state.transfers.filter(({ key, accountId }) => key === keyOrAccountId || accountId === keyOrAccountId),
    /** Forgets scripts, delays, gates and calls. Ended transfers stay ended. */
    reset() {
      lookupScripts.clear();
      transferScripts.clear();
      gates.lookups.release();
      gates.transfers.release();
      Object.assign(state, { lookups: [], transfers: [], paid: new Map(), lookupDelayMs: 0, transferDelayMs: 0 });
    },
  });
}

export type Bridge = Awaited<ReturnType<typeof startBridge>>;
