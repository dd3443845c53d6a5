import { X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { INSTITUTION, readBucket } from "@/lib/meter/buckets";
import { followInstitutionBucket } from "@/lib/providers/dict/follow-bucket";
import { readSignedXml } from "@/lib/providers/dict/signed-xml";
import { makeCertificates } from "./certificates";
import { entryXml, problemXml, sign, startDictServer } from "./dict-server";
import { adaptersOf, ISPB, providerOf, question, settingsOf } from "./questions";

const dict = await startDictServer();
const { signer, stranger, folder } = dict.certificates;
const env = { ...dict.env, BALDE_SETTLEMENT: "bridge", BALDE_PROVIDER_URL: dict.env.BALDE_DICT_URL };
const provider = providerOf(env);
const KEY = "ana@example.com";

afterAll(() => dict.close());
afterEach(() => {
  dict.replyWith(undefined);
  vi.useRealTimers();
});

function answerTo(reply) {
  dict.replyWith(typeof reply === "string" ? { body: reply } : reply);
  return provider.lookUp(question(KEY));
}

function fileWith(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test("a lookup carries the three headers, and the answer keeps its leading zeros", async () => {
  const asked = question("+5511987654321");
  const owner = { type: "NATURAL_PERSON", name: "Conceição D'Ávila", document: "00000000191" };
  expect(await provider.lookUp(asked)).toEqual({
    outcome: "FOUND",
    owner,
    bank: { ispb: "00000208", name: "ISPB 00000208" },
    recipient: { ispb: "00000208", branch: "0042", accountNumber: "0007654321", accountType: "CACC", owner },
    maxAgeSeconds: 0,
  });
  expect(dict.lookups.at(-1)).toMatchObject({
    key: "+5511987654321",
    headers: { "pi-requestingparticipant": ISPB, "pi-payerid": asked.payerDocument, "pi-endtoendid": asked.endToEndId },
  });
});

test("a bank is named from the configured list", async () => {
  const named = providerOf({ ...env, BALDE_DICT_BANKS_FILE: fileWith("banks.json", '{"00000208": "Banco Um"}') });
  expect((await named.lookUp(question())).bank).toEqual({ ispb: "00000208", name: "Banco Um" });
});

test("unknown fields, unknown enum values, another order and no branch change nothing", async () => {
  const xml = entryXml(KEY, {
    KeyType: "HANDLE",
    Novelty: { Name: "Not the owner" },
    Account: { AccountType: "CRYP", AccountNumber: "01", Participant: "00000000", Colour: "blue" },
    Owner: { TradeName: "Irmãos", Name: "Irmãos & Cia", TaxIdNumber: "00000000000191", Type: "COOPERATIVE" },
  });
  expect(await answerTo(dict.signed(xml))).toMatchObject({
    owner: { type: "LEGAL_PERSON", name: "Irmãos & Cia", tradeName: "Irmãos", document: "00000000000191" },
    recipient: { ispb: "00000000", branch: null, accountNumber: "01", accountType: "CRYP" },
  });
});

test.each([
  ["max-age=180", 180],
  ["private, Max-Age=60", 60],
  ["s-maxage=60", 0],
  ["no-store, max-age=180", 0],
  ["max-age=180, no-cache", 0],
  ["max-age=soon", 0],
  ["max-age=-5", 0],
])("Cache-Control: %s allows %i s", async (header, maxAgeSeconds) => {
  const reply = { body: dict.signed(entryXml(KEY)), headers: { "cache-control": header } };
  expect(await answerTo(reply)).toMatchObject({ maxAgeSeconds });
});

test.each([
  [404, "NotFound", "NOT_FOUND"],
  [400, "EntryBlocked", "REJECTED"],
  [400, "EntryWithFraudRelatedRestriction", "REJECTED"],
  [400, "EntryCannotBeQueriedForBookTransfer", "REJECTED"],
  [400, "EntryOfAKindAddedLater", "REJECTED"],
  [400, "TaxIdNumberBlocked", "REJECTED"],
  [429, "RateLimited", "RATE_LIMITED"],
  [400, "BadRequest", "ERROR"],
  [400, "ParticipantInvalid", "ERROR"],
  [400, "RequestSignatureInvalid", "ERROR"],
  [400, "AddedLater", "ERROR"],
  [404, "AddedLater", "ERROR"],
  [403, "Forbidden", "ERROR"],
  [410, "Gone", "ERROR"],
  [500, "InternalServerError", "ERROR"],
  [503, "ServiceUnavailable", "ERROR"],
])("%i %s is %s", async (status, type, outcome) => {
  expect(await answerTo(dict.problem(status, type))).toEqual({ outcome });
});

test("a bad request counts against the account only when it is about the key", async () => {
  const about = (property) =>
    dict.problem(400, "BadRequest", { violations: { violation: { reason: "No", property } } });
  expect(await answerTo(about("getEntry.key"))).toEqual({ outcome: "REJECTED" });
  expect(await answerTo(about("PI-PayerId"))).toEqual({ outcome: "ERROR" });
});

describe("only signed content is believed", () => {
  const xml = entryXml(KEY);
  const entry = /<Entry>.*<\/Entry>/s.exec(xml)[0];
  const part = '<Note Id="part">harmless</Note>';

  test.each([
    ["no signature", xml],
    ["an empty signature", xml.replace(">", "><Signature></Signature>")],
    ["a changed account", dict.signed(xml).replace("0007654321", "0007654322")],
    ["a second entry put in front", dict.signed(xml).replace("<Entry>", `${entry}<Entry>`)],
    ["a changed KeyInfo", dict.signed(xml).replace("CN=authority", "CN=other")],
    ["another signer", sign(xml, stranger)],
    ["another signer who encloses its certificate", sign(xml, stranger, { withCertificate: true })],
    ["SHA-1", sign(xml, signer, { hash: "sha1" })],
    ["a signature over one element only", sign(xml.replace("<Entry>", `${part}<Entry>`), signer, { only: part })],
    ["a document type", dict.signed(xml).replace("?>", "?><!DOCTYPE GetEntryResponse>")],
    ["a genuine answer about another key", dict.signed(entryXml("other@example.com"))],
    ["a cut-off document", dict.signed(xml).slice(0, -30)],
    ["a reply that inflates past the limit", dict.signed(entryXml(KEY, { Padding: "x".repeat(300_000) }))],
    ["an unsigned 404", { status: 404, body: problemXml(404, "NotFound") }],
    [
      "a problem changed into another",
      { status: 404, body: dict.problem(404, "Gone").body.replace("/Gone", "/NotFound") },
    ],
  ])("%s is an ERROR", async (_what, reply) => {
    expect(await answerTo(reply)).toEqual({ outcome: "ERROR" });
  });

  test("what hides in the signature or in a comment, which are not signed, is not read", async () => {
    const hidden = `<ds:Object>${entry.replace("0007654321", "666")}</ds:Object></ds:Signature>`;
    const body = dict.signed(xml).replace("</ds:Signature>", hidden).replace("0007654321", "0007<!---->654321");
    expect((await answerTo(body)).recipient.accountNumber).toBe("0007654321");
  });

  test("any configured certificate will do, so that they can be rotated", async () => {
    const both = providerOf({
      ...env,
      BALDE_DICT_SIGNING_CERTS_FILE: fileWith("both.crt", stranger.cert + signer.cert),
    });
    expect(await both.lookUp(question())).toMatchObject({ outcome: "FOUND" });
  });

  test("an expired certificate signs nothing", () => {
    const read = () => readSignedXml(dict.signed(xml), [new X509Certificate(signer.cert)]);
    expect(read()).toHaveProperty("GetEntryResponse");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3 * 86_400_000 });
    expect(read).toThrow("no current certificate");
  });

  test("a document signed by Java's XML signature API, as the central bank's sample client does, verifies", () => {
    const fixture = (extension) =>
      readFileSync(join(import.meta.dirname, `fixtures/signed-by-java.${extension}`), "utf8");
    const certificate = new X509Certificate(fixture("crt"));
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(certificate.validFrom) });
    expect(readSignedXml(fixture("xml"), [certificate]).GetEntryResponse.Entry).toMatchObject({
      Account: { AccountNumber: "0007654321", Branch: "" },
      Owner: { Name: "Irmãos Conceição & Cia Ltda" },
    });
  });
});

describe("mutual TLS", () => {
  test("one handshake serves many lookups", async () => {
    const before = dict.connections;
    for (let trip = 0; trip < 20; trip++) await provider.lookUp(question());
    expect(dict.connections - before).toBeLessThanOrEqual(2);
  });

  test("nothing is asked when either side's certificate is from another authority", async () => {
    const other = await makeCertificates("client");
    const [cert, key, ca] = [other.client.certFile, other.client.keyFile, other.authority.certFile];
    const before = dict.lookups.length;
    for (const change of [{ BALDE_DICT_CERT_FILE: cert, BALDE_DICT_KEY_FILE: key }, { BALDE_DICT_CA_FILE: ca }]) {
      expect(await providerOf({ ...env, ...change }).lookUp(question())).toEqual({ outcome: "ERROR" });
    }
    expect(dict.lookups).toHaveLength(before);
    await other.remove();
  });

  test.each([
    ["BALDE_DICT_KEY_FILE", stranger.keyFile],
    ["BALDE_DICT_CERT_FILE", join(folder, "absent")],
    ["BALDE_DICT_SIGNING_CERTS_FILE", signer.keyFile],
    ["BALDE_DICT_SIGNING_CERTS_FILE", ""],
    ["BALDE_DICT_BANKS_FILE", signer.certFile],
    ["BALDE_DICT_URL", "http://127.0.0.1/api/v2"],
    ["BALDE_ISPB", ""],
  ])("a bad %s is named at the start", (name, value) => {
    expect(() => settingsOf({ ...env, [name]: value })).toThrow(new RegExp(`^${name} `));
  });
});

describe("the institution's bucket", () => {
  const read = () => adaptersOf(env).directory.readInstitutionBucket(new AbortController().signal);

  test("is read in tokens a minute, whatever the DICT's period", async () => {
    dict.policy = { AvailableTokens: "-002", Capacity: "0500", RefillTokens: "25", RefillPeriodSec: "6" };
    expect(await read()).toEqual({ tokens: -2, capacity: 500, refillPerMinute: 250 });
  });

  test("in the meter follows the DICT's, down and up", async () => {
    for (const tokens of [12, 480]) {
      dict.policy = { AvailableTokens: `${tokens}`, Capacity: "500", RefillTokens: "250", RefillPeriodSec: "60" };
      await followInstitutionBucket(adaptersOf(env).directory)();
      expect(await readBucket(INSTITUTION)).toMatchObject({ tokens, capacity: 500, refillPerMinute: 250 });
    }
  });

  test("is not believed when it is all zeros, as in the DICT's own example", async () => {
    dict.policy = { AvailableTokens: "0", Capacity: "0", RefillTokens: "0", RefillPeriodSec: "0" };
    await expect(read()).rejects.toThrow("Capacity");
  });
});
