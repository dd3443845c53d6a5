import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "@/lib/simulation/random";
import { OWNER_DOCUMENT } from "@/test/support/bridge";
import { goodKey, type Integrator, missingKey, rejectedKey, times } from "@/test/support/integrator";

type Order = { account: Integrator; externalId: string; route: string; key: string; fields; transactionId?: string };

/** Pays as a careful integrator does: without an answer, it sends the same request again until it has one. */
export class RandomPayer {
  readonly orders: Order[] = [];
  private readonly regulars = times(8, goodKey);

  /** `connect` picks the instance for one request. */
  constructor(
    private readonly random: Random,
    private readonly accounts: Integrator[],
    private readonly connect = (account: Integrator) => account,
  ) {}

  private newOrder(): Order {
    const { random } = this;
    const externalId = randomUUID();
    const route = random.pick(["pay", "payLater", "payLater", "cashOut", "bigPix"]);
    const usualKey = random.chance(0.4) ? random.pick(this.regulars) : goodKey();
    const fields = {
      amount: random.magnitude(route === "bigPix" ? 1e6 : 1, 6e6) / 100,
      description: externalId,
      document: random.chance(0.05) ? "11222333000181" : random.pick([OWNER_DOCUMENT, undefined]),
      noCache: random.chance(0.1),
    };
    const key = random.chance(0.1) ? random.pick([missingKey, rejectedKey])() : usualKey;
    const order = { account: random.pick(this.accounts), externalId, route, key, fields };
    this.orders.push(order);
    return order;
  }

  private send({ account, externalId, route, key, fields }: Order) {
    if (route !== "cashOut") return this.connect(account)[route](key, fields, externalId);
    const { amount: value, description, document } = fields;
    return this.connect(account).cashOut(
      { key, document },
      { value, externalId, description, accountId: account.accountId },
    );
  }

  /** A new payment, or one time in five a replay of a recent one. */
  async payOnce() {
    const replays = this.orders.length > 0 && this.random.chance(0.2);
    const order = replays ? this.random.pick(this.orders.slice(-20)) : this.newOrder();
    let answer = await this.send(order).catch(() => null);
    while (!answer || answer.status === 503) {
      await sleep(100);
      answer = await this.send(order).catch(() => null);
    }
    assert.ok(
      [200, 201, 202, 422, 429, 502].includes(answer.status),
      `${answer.status} ${JSON.stringify(answer.body)}`,
    );
    const transactionId = answer.body.transactionId ?? answer.body.details?.transactionId;
    if (!transactionId) return;
    assert.equal(transactionId, order.transactionId ?? transactionId, "a replay gets the same payment");
    order.transactionId = transactionId;
  }

  /** The payments that exist are exactly those that were told to exist. Returns them. */
  async checkNoneLost() {
    const payments = (await Promise.all(this.accounts.map((account) => this.connect(account).payments()))).flat();
    const names = (list) => list.map(({ externalId, transactionId }) => `${externalId} ${transactionId}`).sort();
    assert.deepEqual(names(payments), names(this.orders.filter(({ transactionId }) => transactionId)));
    return payments;
  }
}
