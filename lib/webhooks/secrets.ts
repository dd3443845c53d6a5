import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { seal, unseal } from "@/lib/platform/crypto";

const PURPOSE = "webhook-secret";

export function issueWebhookSecret(): { secret: string; sealedSecret: string } {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  return { secret, sealedSecret: seal(PURPOSE, secret) };
}

/** One signature for each secret in force. The timestamp is real time, which is what a receiver compares it with. */
export function signatureHeaders(sealedSecrets: string[], eventId: string, body: string): Record<string, string> {
  const now = new Date();
  const signatures = sealedSecrets.map((sealed) =>
    new Webhook(unseal<string>(PURPOSE, sealed)).sign(eventId, now, body),
  );
  return {
    "webhook-id": eventId,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": signatures.join(" "),
  };
}
