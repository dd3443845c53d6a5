import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { listen } from "./loopback";

/** What Balde needs in its environment to reach a receiver. */
export const RECEIVER_ENV = { BALDE_WEBHOOK_ALLOW_CIDRS: "127.0.0.1/32" };

// biome-ignore lint/suspicious/noExplicitAny: tests look at whatever field they are about
type Event = { id: string; type: string; timestamp: string; data: any };
export type Received = Event & { headers: IncomingHttpHeaders; body: string; receivedAt: number };
type Answer = number | "hang" | "drop" | { status: number; body?: string | Buffer; headers?: Record<string, string> };

export function verifies(secret: string, { body, headers }: Pick<Received, "body" | "headers">) {
  try {
    new Webhook(secret).verify(body, headers as Record<string, string>);
    return true;
  } catch {
    return false;
  }
}

/** A webhook endpoint on loopback. Set `secret` once it is registered: `events()` throws on a bad signature. */
export async function startReceiver() {
  const accepted = new Map<string, Received>();
  const verified = new WeakSet<Received>();

  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const { headers } = request;
    const received = { ...JSON.parse(body), id: headers["webhook-id"], headers, body, receivedAt: performance.now() };
    receiver.requests.push(received);
    // On arrival, since a signature is accepted for five minutes only.
    if (verifies(receiver.secret, received)) verified.add(received);
    const answer = await receiver.answer(received);
    if (answer === "drop") request.socket.destroy();
    if (typeof answer === "string") return;
    const reply = typeof answer === "number" ? { status: answer } : answer;
    if (reply.status < 300 && !accepted.has(received.id)) accepted.set(received.id, received);
    response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  const { url, close } = await listen(server);

  const receiver = {
    url: `${url}/webhooks`,
    close,
    secret: "",
    /** Every request, retries and duplicates too. */
    requests: [] as Received[],
    answer: (_received: Received): Answer | Promise<Answer> => 200,
    /** The accepted events whose type starts with `prefix`, once each, in order of arrival. */
    events(prefix = "") {
      const events = [...accepted.values()].filter((event) => event.type.startsWith(prefix));
      for (const event of events) {
        if (!verified.has(event) && !verifies(receiver.secret, event)) throw new Error(`${event.id} is badly signed`);
        verified.add(event);
      }
      return events;
    },
    /** Registers with a running instance, for the tenant of this unbound API key. Returns the endpoint's id. */
    async subscribe(baseUrl: string, apiKey: string, events?: string[]): Promise<string> {
      const response = await fetch(`${baseUrl}/v1/webhooks`, {
        method: "POST",
        headers: { authorization: `Bearer ${apiKey}` },
        body: JSON.stringify({ url: receiver.url, events }),
      });
      if (response.status !== 201) throw new Error(`The endpoint was refused: ${await response.text()}`);
      const endpoint = await response.json();
      receiver.secret = endpoint.secret;
      return endpoint.id;
    },
  };
  return receiver;
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
