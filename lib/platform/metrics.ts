import { Counter, Histogram, Registry } from "prom-client";
import { processWide } from "./process-wide";

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 15];

/** What this instance has done. Labels come from short fixed lists: never an id, a key or a path. */
export const metrics = processWide("metrics", () => {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    decisions: new Counter({
      name: "balde_decisions_total",
      help: "Lookups by the step that answered them, and by the closed rule for a refusal.",
      labelNames: ["decision", "rule"],
      registers,
    }),
    trips: new Counter({
      name: "balde_trips_total",
      help: "Questions sent to the provider about a key.",
      labelNames: ["origin", "outcome"],
      registers,
    }),
    payments: new Counter({
      name: "balde_payments_total",
      help: "Payments that reached their end.",
      labelNames: ["status"],
      registers,
    }),
    webhookAttempts: new Counter({
      name: "balde_webhook_attempts_total",
      help: "Attempts to deliver a webhook.",
      labelNames: ["result"],
      registers,
    }),
    providerSeconds: new Histogram({
      name: "balde_provider_duration_seconds",
      help: "Time that the provider took to answer.",
      labelNames: ["question"],
      buckets: SECONDS,
      registers,
    }),
    requestSeconds: new Histogram({
      name: "balde_request_duration_seconds",
      help: "Time to answer a request to the API.",
      labelNames: ["operation", "status"],
      buckets: SECONDS,
      registers,
    }),
  };
});
