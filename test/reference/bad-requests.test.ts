import { afterAll, expect, test } from "vitest";
import { endpointsOf } from "@/lib/reference/openapi";
import { startInstance } from "../support/instance";
import { RECEIVER_ENV, startReceiver } from "../support/receiver";
import { badRequests } from "./bad-requests";
import { validatorOf } from "./validate";
import { inSafeOrder, newWorld, send, withOwnReceiver } from "./world";

// For a longer search: BAD_REQUESTS=20000 SEED=2 npx vitest run test/reference/bad-requests
const TOTAL = Number(process.env.BAD_REQUESTS ?? 1500);
const SEED = Number(process.env.SEED ?? 1);

const receiver = await startReceiver();
const balde = await startInstance({ ...RECEIVER_ENV, BALDE_REQUESTS_PER_SECOND: "100000" });
afterAll(() => balde.stop().then(receiver.close));

const api = await (await fetch(`${balde.url}/openapi.json`)).json();
const { faultsOfAnswer } = validatorOf(api);
const endpoints = inSafeOrder(endpointsOf(api).filter((endpoint) => endpoint["x-access"]));

// Operators get a tenant of their own to suspend, and their turn last.
const worlds = {
  apiKey: await newWorld(balde.url, receiver.url),
  operatorToken: await newWorld(balde.url, receiver.url),
};
const credentialOf = ({ security }) => Object.keys(security[0])[0];
const turns = Object.keys(worlds).flatMap((credential) =>
  endpoints.filter((endpoint) => credentialOf(endpoint) === credential),
);

// A route with more inputs gets more requests.
const weightOf = ({ parameters, requestBody }) => 1 + parameters.length + (requestBody ? 6 : 0);
const totalWeight = endpoints.reduce((sum, endpoint) => sum + weightOf(endpoint), 0);

test.each(turns.map((endpoint, turn) => [endpoint.operationId, endpoint, turn]))(
  "%s answers bad requests as documented, with no failure and no hang",
  async (operationId, endpoint, turn) => {
    const options = { count: Math.ceil((TOTAL * weightOf(endpoint)) / totalWeight), seed: SEED * 1000 + turn };
    const faults = [];
    for (const request of badRequests(
      withOwnReceiver(endpoint, receiver.url),
      worlds[credentialOf(endpoint)],
      options,
    )) {
      const answer = await send(balde.url + request.target, request.init);
      const found =
        answer.status >= 500
          ? [`status ${answer.status}`]
          : request.mayMissTheRoute
            ? []
            : faultsOfAnswer(operationId, answer);
      faults.push(...found.map((fault) => `${fault} after ${JSON.stringify(request.changes).slice(0, 200)}`));
    }
    expect(faults.slice(0, 5)).toEqual([]);
  },
);

test("none of them left an error in the log", () => {
  const errors = balde
    .output()
    .split("\n")
    .filter((line) => line.includes('"level":"error"'));
  expect(errors.slice(0, 5).map((line) => line.slice(0, 600))).toEqual([]);
});
