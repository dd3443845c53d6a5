import { LRUCache } from "lru-cache";
import { seal, unseal } from "@/lib/platform/crypto";
import { processWide } from "@/lib/platform/process-wide";

const PURPOSE = "payer-document";

export function sealDocument(document: string): string {
  return seal(PURPOSE, document);
}

// Every trip and transfer carries its payer's document.
const opened = processWide(
  "payerDocuments",
  () => new LRUCache<string, string>({ max: 20_000, memoMethod: (sealed) => unseal(PURPOSE, sealed) }),
);

export function openDocument(sealedDocument: string): string {
  return opened().memo(sealedDocument);
}
