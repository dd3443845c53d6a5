import { randomBytes } from "node:crypto";
import { createServer } from "node:https";
import { listen, readJson } from "../support/loopback";
import { makeCertificates } from "./certificates";

type Step = "check" | "psp" | "tokens" | "get" | "create" | "approve";
type Reply = [status: number, body: unknown];

/** A reply instead of the real one, no reply, or "lost": the step takes effect and its reply never arrives. */
type Fault = Reply | "hang" | "drop" | "lost";

const newEndToEndId = () => `E54811417202601011200${randomBytes(6).toString("hex").slice(0, 11)}`;

function stepOf(method = "", path = ""): Step | undefined {
  if (method === "GET" && path.startsWith("/api/v1/payment/")) return "get";
  const steps: Record<string, Step> = {
    "POST /api/v1/pix-keys/check": "check",
    "GET /api/v1/pix-keys/tokens": "tokens",
    "GET /api/v1/psp": "psp",
    "POST /api/v1/payment": "create",
    "POST /api/v1/payment/approve": "approve",
  };
  return steps[`${method} ${path}`];
}

/**
 * Woovi's key check and payments, over TLS. Each AppID that starts with "app-" is an account with its own payments.
 * It is stricter than Woovi is likely to be in one way: every approval that it accepts moves money again.
 */
export async function startWooviServer() {
  const certificates = await makeCertificates("server");
  const payments = new Map<string, { payment: Record<string, unknown>; transaction?: Record<string, unknown> }>();
  const faults = new Map<Step, (Fault | undefined)[]>();

  const state = {
    calls: [] as { step: Step; appId: string; body?: Record<string, unknown> }[],
    /** The correlation id of each movement of money. */
    paid: [] as string[],
    /** What an approved payment is found to be when it is next read. */
    settlesAs: { status: "CONFIRMED" } as { status: string; providerRejectedReason?: string },
  };

  function answer(step: Step, appId: string, url: URL, body: Record<string, unknown>): Reply {
    const id = step === "get" ? decodeURIComponent(url.pathname.split("/").at(-1) ?? "") : `${body?.correlationID}`;
    const stored = payments.get(`${appId}/${id}`);
    switch (step) {
      case "tokens":
        return [200, { tokens: 480, maxTokens: 500, refreshRate: 20 }];
      case "psp":
        return [200, { success: true, psps: [{ name: "BANCO DE TESTE S.A.", ispb: "208", code: "208", compe: null }] }];
      case "check": {
        if (/^(missing|404)/.test(`${body.pixKey}`)) return [404, { error: "Pix key does not exist" }];
        const owner = {
          name: "Conceição D'Ávila",
          taxID: "000.***.***-91",
          psp: "00000208",
          branch: "****",
          account: "****",
        };
        return [200, { pixKey: body.pixKey, type: "EMAIL", pixKeyEndToEndId: newEndToEndId(), owner }];
      }
      case "create": {
        const isValid =
          body.type === "PIX_KEY" &&
          Number.isInteger(body.value) &&
          typeof body.destinationAlias === "string" &&
          ["CPF", "CNPJ", "EMAIL", "PHONE", "RANDOM"].includes(`${body.destinationAliasType}`);
        if (!isValid) return [400, { error: "Invalid payload" }];
        if (stored) return [400, { error: "Já existe um pagamento com o correlationID fornecido" }];
        const created = { payment: { ...body, status: "CREATED" } };
        payments.set(`${appId}/${id}`, created);
        return [200, created];
      }
      case "approve":
        if (!stored) return [400, { error: "Payment not found" }];
        stored.payment.status = "APPROVED";
        stored.transaction = {
          value: stored.payment.value,
          endToEndId: stored.payment.pixKeyEndToEndId ?? newEndToEndId(),
        };
        if (!["FAILED", "DENIED", "REJECTED"].includes(state.settlesAs.status)) state.paid.push(id);
        return [200, stored];
      case "get":
        if (!stored) return [400, { error: "Payment not found" }];
        if (stored.transaction && !["CONFIRMED", "FAILED"].includes(`${stored.payment.status}`)) {
          stored.payment.status = state.settlesAs.status;
          stored.transaction.providerRejectedReason = state.settlesAs.providerRejectedReason;
        }
        return [200, stored];
    }
  }

  const server = createServer(certificates.server, async (request, response) => {
    const send = ([status, body]: Reply) =>
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(typeof body === "string" ? body : JSON.stringify(body));
    const url = new URL(request.url ?? "", "https://127.0.0.1");
    const [step, appId = "", body] = [
      stepOf(request.method, url.pathname),
      request.headers.authorization,
      await readJson(request),
    ];
    if (!step) return send([404, "Not Found"]);
    if (!appId.startsWith("app-")) return send([401, { data: null, errors: [{ message: "Invalid appID" }] }]);

    state.calls.push({ step, appId, body });
    const fault = faults.get(step)?.shift();
    if (fault === "lost") answer(step, appId, url, body);
    if (fault === "lost" || fault === "drop") response.destroy();
    else if (fault !== "hang") send(fault ?? answer(step, appId, url, body));
  });
  const { url, close } = await listen(server, "https");

  return Object.assign(state, {
    env: { BALDE_DIRECTORY: "woovi", BALDE_WOOVI_URL: url, BALDE_WOOVI_CA_FILE: certificates.authority.certFile },
    /** The next calls of this step meet these faults, one each; `undefined` lets a call through. */
    failNext(step: Step, ...next: (Fault | undefined)[]) {
      faults.set(step, next);
    },
    settleAs(shown: typeof state.settlesAs) {
      state.settlesAs = shown;
    },
    callsOf: (step: Step) => state.calls.filter((call) => call.step === step),
    reset() {
      faults.clear();
      Object.assign(state, { calls: [], paid: [], settlesAs: { status: "CONFIRMED" } });
    },
    async close() {
      await close();
      await certificates.remove();
    },
  });
}
