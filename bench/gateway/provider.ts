// The provider and the webhook receiver of the benchmark, in a process of their own and as cheap as can be.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const FOUND = JSON.stringify({
  outcome: "FOUND",
  owner: { type: "NATURAL_PERSON", name: "Maria da Silva", document: "52998224725" },
  bank: { ispb: "00000000", name: "Banco de Exemplo" },
  recipient: { branch: "0001", account: "123456" },
});

export type ProviderCounts = { lookups: number; transfers: number; events: number; lastTransferAt: number };

const counts: ProviderCounts = { lookups: 0, transfers: 0, events: 0, lastTransferAt: 0 };

function answer(path: string, body: string): string {
  if (path === "/counts") return JSON.stringify(counts);
  if (path === "/lookups") {
    counts.lookups += 1;
    return body.includes('"missing') ? '{"outcome":"NOT_FOUND"}' : FOUND;
  }
  if (path === "/events") {
    counts.events += 1;
    return "{}";
  }
  counts.transfers += 1;
  counts.lastTransferAt = performance.timeOrigin + performance.now();
  return '{"status":"COMPLETED"}';
}

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let body = "";
  request.on("data", (chunk) => {
    body += chunk;
  });
  request.on("end", () => {
    const reply = (): unknown =>
      response.setHeader("content-type", "application/json").end(answer(request.url ?? "", body));
    if (body.includes("-slowly")) setTimeout(reply, 100);
    else reply();
  });
});
server.listen(0, "127.0.0.1", 4096, () => process.send?.((server.address() as AddressInfo).port));
process.on("disconnect", () => process.exit());
