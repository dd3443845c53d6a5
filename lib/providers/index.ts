import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { processWide } from "@/lib/platform/process-wide";
import { type Adapters, createAdapters, describeFailure, withinTimeout } from "./adapters";
import type { Provider } from "./provider";
import { type ProviderSettings, readProviderSettings } from "./settings";

/** Throws, naming the setting, if one is bad. */
export const providerSettings: () => ProviderSettings = processWide("providerSettings", () => readProviderSettings());

export const adapters: () => Adapters = processWide("adapters", () =>
  createAdapters(providerSettings(), config().BALDE_ISPB),
);

/** Turns every failure and delay of the adapters into an answer. */
export function asProvider({ directory, settlement }: Adapters, timeoutMs: number): Provider {
  return {
    lookUp: (question) =>
      withinTimeout(timeoutMs, (signal) => directory.lookUp(question, signal)).catch((error: unknown) => {
        log.warn({ accountId: question.accountId, reason: describeFailure(error) }, "provider lookup failed");
        return { outcome: "ERROR" };
      }),
    transfer: (id, order) =>
      withinTimeout(timeoutMs, (signal) => settlement.transfer(id, order, signal)).catch((error: unknown) => {
        log.warn({ transferId: id, reason: describeFailure(error) }, "provider transfer has no known result");
        return { status: "UNKNOWN" };
      }),
  };
}

export const provider: () => Provider = processWide("provider", () =>
  asProvider(adapters(), config().BALDE_PROVIDER_TIMEOUT_MS),
);

export function isSandbox(): boolean {
  return providerSettings().directory.name === "sandbox";
}

/** Whether both roles are played by the sandbox or on loopback, where the test clock can do no harm. */
export function providerIsLocal(): boolean {
  return Object.values(providerSettings()).every(
    (choice) => choice.name === "sandbox" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(choice.url).hostname),
  );
}
