import { Resolver } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { buildConnector } from "undici";
import { readSettings } from "@/lib/platform/config";
import { processWide } from "@/lib/platform/process-wide";
import { type AddressRange, webhookSettingsSchema } from "./settings";

/** A name's addresses; none if it does not resolve. */
export type Resolve = (hostname: string) => Promise<string[]>;
export type AddressGuard = { allowed: AddressRange[]; resolve: Resolve };
export type UrlProblem = "not_https" | "not_public";

const CONNECT_TIMEOUT_MS = 5000;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const LOCALHOST = /(^|\.)localhost\.?$/;
const NEVER_PUBLIC_NAME = /^[^.]+\.?$|\.(local|localdomain|internal|home\.arpa)\.?$/;

/**
 * Asks the name servers directly. The system's look-up runs on a few threads that the whole process shares, so one
 * tenant's silent name server would hold up every new connection, the provider's too.
 */
function resolveInDns(): Resolve {
  const resolver = new Resolver({ timeout: 1000, tries: 2 });
  return async (hostname) => {
    const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  };
}

export const addressGuard: () => AddressGuard = processWide("addressGuard", () => ({
  allowed: readSettings(webhookSettingsSchema).BALDE_WEBHOOK_ALLOW_CIDRS,
  resolve: resolveInDns(),
}));

/** An allowed range may be reached by any protocol, a public address by HTTPS, and nothing else at all. */
function mayReach({ allowed }: AddressGuard, protocol: string, text: string): boolean {
  const address = ipaddr.process(text);
  if (allowed.some((range) => range[0].kind() === address.kind() && address.match(range))) return true;
  const isPublic = address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
  return isPublic && protocol === "https:";
}

async function addressesOf(guard: AddressGuard, hostname: string): Promise<string[]> {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (isIP(host)) return [host];
  return LOCALHOST.test(host) ? ["127.0.0.1", "::1"] : guard.resolve(host);
}

/** A public name that does not resolve yet may be saved: every connection checks its addresses again. */
export async function findUrlProblem(guard: AddressGuard, { protocol, hostname }: URL): Promise<UrlProblem | null> {
  const isHttps = protocol === "https:";
  if (!isHttps && (protocol !== "http:" || guard.allowed.length === 0)) return "not_https";
  const addresses = await addressesOf(guard, hostname);
  if (addresses.some((address) => mayReach(guard, protocol, address))) return null;
  if (!isHttps) return "not_https";
  return addresses.length > 0 || NEVER_PUBLIC_NAME.test(hostname) ? "not_public" : null;
}

export const ADDRESS_REFUSED = "BALDE_ADDRESS_REFUSED";

function connectError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

/** The socket gets only the addresses that passed, so a name that changes its answer after the check gains nothing. */
export function guardedLookup(guard: AddressGuard, protocol: string): LookupFunction {
  return (hostname, _options, callback) => {
    addressesOf(guard, hostname).then(
      (addresses) => {
        const reachable = addresses.filter((address) => mayReach(guard, protocol, address));
        const error = reachable.length > 0 ? null : connectError(addresses.length > 0 ? ADDRESS_REFUSED : "ENOTFOUND");
        callback(
          error,
          reachable.map((address) => ({ address, family: isIP(address) })),
        );
      },
      (error) => callback(error, []),
    );
  };
}

export function guardedConnector(guard: AddressGuard): buildConnector.connector {
  const connectorFor = (protocol: string): buildConnector.connector =>
    buildConnector({ lookup: guardedLookup(guard, protocol), autoSelectFamily: true, timeout: CONNECT_TIMEOUT_MS });
  const [http, https] = [connectorFor("http:"), connectorFor("https:")];
  return (options, callback) => {
    // A literal address never reaches the look-up.
    if (isIP(options.hostname) && !mayReach(guard, options.protocol, options.hostname)) {
      queueMicrotask(() => callback(connectError(ADDRESS_REFUSED), null));
      return;
    }
    return (options.protocol === "https:" ? https : http)(options, callback);
  };
}
