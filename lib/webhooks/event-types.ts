/** The types that an endpoint can subscribe to. */
export const EVENT_TYPES = [
  "pix.out.completed",
  "pix.out.failed",
  "pix.out.partial",
  "policy.violation",
  "policy.near_limit",
  "policy.changed",
  "enforcement.applied",
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** Sent only on request, to one endpoint. It has its own type so that nobody can mistake it for a payment. */
export const TEST_EVENT_TYPE = "webhook.test";

export const SENT_EVENT_TYPES = [...EVENT_TYPES, TEST_EVENT_TYPE] as const;
export type SentEventType = (typeof SENT_EVENT_TYPES)[number];
