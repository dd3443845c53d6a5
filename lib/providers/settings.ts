import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { z } from "zod";
import { readSettings } from "@/lib/platform/config";
import type { DictSettings } from "./dict/dict";

type Env = Record<string, string | undefined>;

export type Choice =
  | { name: "sandbox" }
  | { name: "bridge"; url: string; token?: string }
  | { name: "woovi"; url: string; ca?: string }
  | ({ name: "dict" } & Omit<DictSettings, "ispb">);

export type ProviderSettings = { directory: Choice; settlement: Exclude<Choice, { name: "dict" }> };

function address(protocol: RegExp, error: string): z.ZodType<string> {
  return z
    .url({ protocol, error, abort: true })
    .refine((url) => !/[@?#]/.test(url), { error: "must have no user, password, query or fragment" });
}

const httpsAddress = address(/^https$/, "must be an https:// address");

/** A setting that names a file, read once at the start. */
function fileOf<Content>(what: string, read: (text: string) => Content): z.ZodType<Content, string> {
  return z.string({ error: `is required: a file with ${what}` }).transform((path, context) => {
    try {
      return read(readFileSync(/* turbopackIgnore: true */ path, "utf8"));
    } catch {
      context.addIssue({ code: "custom", message: `must name a readable file with ${what}` });
      return z.NEVER;
    }
  });
}

function certificatesIn(pem: string): X509Certificate[] {
  const blocks = z.array(z.string()).parse(pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g));
  return blocks.map((block) => new X509Certificate(block));
}

const certificatesFile = fileOf("certificates in PEM", certificatesIn);

function oneOf<const Names extends [string, ...string[]]>(...names: Names): z.ZodType<Names[number] | undefined> {
  const error = `must be one of ${names.join(", ")}`;
  return z.string().trim().toLowerCase().pipe(z.enum(names, { error })).optional();
}

const choiceSchema = z.object({
  BALDE_DIRECTORY: oneOf("sandbox", "bridge", "dict", "woovi"),
  BALDE_SETTLEMENT: oneOf("sandbox", "bridge", "woovi"),
  BALDE_PROVIDER_URL: z.string().optional(),
});

const bridgeSchema = z.object({
  BALDE_PROVIDER_URL: address(/^https?$/, "must be the bridge's http:// or https:// address"),
  BALDE_PROVIDER_TOKEN: z
    .string()
    .trim()
    .regex(/^[ -~]+$/, { error: "must be printable ASCII" })
    .optional(),
});

const wooviSchema = z.object({
  BALDE_WOOVI_URL: httpsAddress.default("https://api.woovi.com"),
  BALDE_WOOVI_CA_FILE: certificatesFile.optional(),
});

const dictSchema = z.object({
  BALDE_ISPB: z.string({ error: "is required with the DICT, which knows the institution by it" }),
  BALDE_DICT_URL: httpsAddress.default("https://dict.pi.rsfn.net.br:16422/api/v2"),
  BALDE_DICT_CERT_FILE: certificatesFile,
  BALDE_DICT_KEY_FILE: fileOf("the certificate's private key in PEM", (pem) => pem),
  BALDE_DICT_KEY_PASSPHRASE: z.string().optional(),
  BALDE_DICT_CA_FILE: certificatesFile.optional(),
  BALDE_DICT_SIGNING_CERTS_FILE: certificatesFile,
  BALDE_DICT_BANKS_FILE: fileOf('bank names by ISPB, as {"00000000": "Name"}', (json) =>
    z.record(z.string().length(8), z.string()).parse(JSON.parse(json)),
  ).optional(),
});

function isKeyOf(certificate: X509Certificate | undefined, key: string, passphrase: string | undefined): boolean {
  try {
    return certificate?.checkPrivateKey(createPrivateKey({ key, passphrase })) ?? false;
  } catch {
    return false;
  }
}

function readDict(env: Env): Choice {
  const settings = readSettings(dictSchema, env);
  const { BALDE_DICT_CERT_FILE: chain, BALDE_DICT_KEY_FILE: key, BALDE_DICT_KEY_PASSPHRASE: passphrase } = settings;
  if (!isKeyOf(chain[0], key, passphrase)) {
    throw new Error(
      "BALDE_DICT_KEY_FILE must hold the key of BALDE_DICT_CERT_FILE, and BALDE_DICT_KEY_PASSPHRASE open it",
    );
  }
  return {
    name: "dict",
    url: settings.BALDE_DICT_URL,
    tls: { cert: chain.join(""), key, passphrase, ca: settings.BALDE_DICT_CA_FILE?.join("") },
    signingCertificates: settings.BALDE_DICT_SIGNING_CERTS_FILE,
    bankNames: settings.BALDE_DICT_BANKS_FILE ?? {},
  };
}

function readSettler(name: ProviderSettings["settlement"]["name"], env: Env): ProviderSettings["settlement"] {
  if (name === "sandbox") return { name };
  if (name === "bridge") {
    const settings = readSettings(bridgeSchema, env);
    return { name, url: settings.BALDE_PROVIDER_URL, token: settings.BALDE_PROVIDER_TOKEN };
  }
  const settings = readSettings(wooviSchema, env);
  return { name, url: settings.BALDE_WOOVI_URL, ca: settings.BALDE_WOOVI_CA_FILE?.join("") };
}

/** A role that isn't set goes to the bridge if there is one, else to whoever has the other role, else to the sandbox. */
export function readProviderSettings(env: Env = process.env): ProviderSettings {
  const { BALDE_DIRECTORY, BALDE_SETTLEMENT, BALDE_PROVIDER_URL } = readSettings(choiceSchema, env);
  const bridge = BALDE_PROVIDER_URL ? "bridge" : undefined;
  const directory = BALDE_DIRECTORY ?? bridge ?? BALDE_SETTLEMENT ?? "sandbox";
  const settlement = BALDE_SETTLEMENT ?? bridge ?? directory;

  if (settlement === "dict") {
    throw new Error("BALDE_SETTLEMENT or BALDE_PROVIDER_URL is required with the DICT, which moves no money");
  }
  if ((directory === "sandbox") !== (settlement === "sandbox")) {
    throw new Error("BALDE_DIRECTORY and BALDE_SETTLEMENT must not mix the sandbox with a real provider");
  }
  return {
    directory: directory === "dict" ? readDict(env) : readSettler(directory, env),
    settlement: readSettler(settlement, env),
  };
}
