import { createHash, createSign, X509Certificate } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { createServer } from "node:https";
import { gzipSync } from "node:zlib";
import { listen } from "../support/loopback";
import { type Identity, makeCertificates } from "./certificates";

const XMLDSIG = "http://www.w3.org/2000/09/xmldsig#";
const EXCLUSIVE = "http://www.w3.org/2001/10/xml-exc-c14n#";
const ALGORITHMS = {
  sha256: ["http://www.w3.org/2001/04/xmldsig-more#rsa-sha256", "http://www.w3.org/2001/04/xmlenc#sha256"],
  sha1: [`${XMLDSIG}rsa-sha1`, `${XMLDSIG}sha1`],
};

/**
 * Signs as the central bank's sample client does: first child of the root, exclusive canonicalisation, references to
 * KeyInfo and to the root, the certificate named by issuer and serial. It shares no code with the verifier, so `xml`
 * must already be canonical. `only` signs that one element, which has `Id="part"`, instead of the root.
 */
export function sign(
  xml: string,
  signer: Identity,
  { hash = "sha256", only, withCertificate }: { hash?: "sha1" | "sha256"; only?: string; withCertificate?: true } = {},
) {
  const [signatureMethod, digestMethod] = ALGORITHMS[hash];
  const certificate = new X509Certificate(signer.cert);
  const method = (name: string, algorithm = EXCLUSIVE) => `<ds:${name} Algorithm="${algorithm}"></ds:${name}>`;
  const reference = (uri: string, content: string) =>
    `<ds:Reference URI="${uri}"><ds:Transforms>${uri ? "" : method("Transform", `${XMLDSIG}enveloped-signature`)}` +
    `${method("Transform")}</ds:Transforms>${method("DigestMethod", digestMethod)}` +
    `<ds:DigestValue>${createHash(hash).update(content).digest("base64")}</ds:DigestValue></ds:Reference>`;

  const identification = withCertificate
    ? `<ds:X509Certificate>${certificate.raw.toString("base64")}</ds:X509Certificate>`
    : `<ds:X509IssuerSerial><ds:X509IssuerName>${certificate.issuer}</ds:X509IssuerName>` +
      `<ds:X509SerialNumber>${BigInt(`0x${certificate.serialNumber}`)}</ds:X509SerialNumber></ds:X509IssuerSerial>`;
  const keyInfo = `<ds:KeyInfo xmlns:ds="${XMLDSIG}" Id="key-info-id"><ds:X509Data>${identification}</ds:X509Data></ds:KeyInfo>`;
  const signedInfo =
    `<ds:SignedInfo xmlns:ds="${XMLDSIG}">${method("CanonicalizationMethod")}${method("SignatureMethod", signatureMethod)}` +
    `${reference("#key-info-id", keyInfo)}${only ? reference("#part", only) : reference("", xml)}</ds:SignedInfo>`;
  const value = createSign(hash).update(signedInfo).sign(signer.key, "base64");
  const signature = `<ds:Signature xmlns:ds="${XMLDSIG}">${signedInfo}<ds:SignatureValue>${value}</ds:SignatureValue>${keyInfo}</ds:Signature>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml.replace(">", `>${signature}`)}`;
}

type Fields = { [name: string]: string | Fields };

function toXml(fields: Fields): string {
  return Object.entries(fields)
    .map(([name, value]) => {
      const content = typeof value === "string" ? value.replaceAll("&", "&amp;") : `\n${toXml(value)}\n`;
      return `<${name}>${content}</${name}>`;
    })
    .join("\n");
}

const ENVELOPE = { ResponseTime: "2026-01-10T10:00:00Z", CorrelationId: "0123456789abcdef0123456789abcdef" };

export function entryXml(key: string, changes: Fields = {}) {
  const Entry = {
    Key: key,
    KeyType: "EMAIL",
    Account: {
      Participant: "00000208",
      Branch: "0042",
      AccountNumber: "0007654321",
      AccountType: "CACC",
      OpeningDate: "2015-03-02T03:00:00Z",
    },
    Owner: { Type: "NATURAL_PERSON", TaxIdNumber: "00000000191", Name: "Conceição D'Ávila" },
    CreationDate: "2021-05-04T03:00:00Z",
    KeyOwnershipDate: "2021-05-04T03:00:00Z",
    ...changes,
  };
  return toXml({ GetEntryResponse: { ...ENVELOPE, Entry } });
}

export function problemXml(status: number, type: string, more: Fields = {}) {
  const fields = {
    type: `https://dict.pi.rsfn.net.br/api/v2/error/${type}`,
    title: type,
    status: `${status}`,
    ...more,
  };
  return `<problem xmlns="urn:ietf:rfc:7807">${toXml(fields)}</problem>`;
}

export interface DictReply {
  status?: number;
  headers?: Record<string, string>;
  body: string;
}

/** `getEntry` and `getPolicy` of the DICT API, over mutual TLS. Keys that start with "missing" or 404 don't exist. */
export async function startDictServer() {
  const certificates = await makeCertificates("server", "client", "signer", "stranger");
  const signed = (xml: string) => sign(xml, certificates.signer);
  const problem = (status: number, type: string, more?: Fields) => ({
    status,
    body: signed(problemXml(status, type, more)),
  });

  let replacement: DictReply | "hang" | "drop" | undefined;
  const state = {
    lookups: [] as { key: string; headers: IncomingHttpHeaders }[],
    connections: 0,
    policy: { AvailableTokens: "0000412", Capacity: "500", RefillTokens: "250", RefillPeriodSec: "60" },
  };

  function answer(url: string, headers: IncomingHttpHeaders): DictReply | "hang" | "drop" {
    const [, resource, id = ""] = /^\/api\/v2\/(entries|policies)\/([^/?]+)$/.exec(url) ?? [];
    if (!resource) return problem(404, "NotFound");
    if (!/^\d{8}$/.test(`${headers["pi-requestingparticipant"]}`)) return problem(400, "BadRequest");
    if (resource === "policies") {
      const Policy = { ...state.policy, Name: id };
      return { body: signed(toXml({ GetPolicyResponse: { ...ENVELOPE, Category: "F", Policy } })) };
    }
    if (!/^(\d{11}|\d{14})$/.test(`${headers["pi-payerid"]}`) || !headers["pi-endtoendid"]) {
      return problem(400, "BadRequest");
    }
    // A servlet container reads a bare "+" as a space.
    const key = decodeURIComponent(id.replaceAll("+", " "));
    state.lookups.push({ key, headers });
    return replacement ?? (/^(missing|404)/.test(key) ? problem(404, "NotFound") : { body: signed(entryXml(key)) });
  }

  const tls = { ...certificates.server, ca: certificates.authority.cert, requestCert: true, rejectUnauthorized: true };
  const server = createServer(tls, (request, response) => {
    const reply = answer(request.url ?? "", request.headers);
    if (reply === "hang") return;
    if (reply === "drop") return void response.destroy();
    const { status = 200, headers, body } = reply;
    const isGzipped = request.headers["accept-encoding"] === "gzip";
    response.writeHead(status, {
      "content-type": status === 200 ? "application/xml" : "application/problem+xml",
      ...(isGzipped && { "content-encoding": "gzip" }),
      ...headers,
    });
    response.end(isGzipped ? gzipSync(body) : body);
  }).on("secureConnection", () => state.connections++);
  const { url, close } = await listen(server, "https");

  return Object.assign(state, {
    certificates,
    signed,
    problem,
    /** Replaces the answer to every lookup. */
    replyWith(reply: typeof replacement) {
      replacement = reply;
    },
    env: {
      BALDE_DIRECTORY: "dict",
      BALDE_DICT_URL: `${url}/api/v2/`,
      BALDE_DICT_CERT_FILE: certificates.client.certFile,
      BALDE_DICT_KEY_FILE: certificates.client.keyFile,
      BALDE_DICT_CA_FILE: certificates.authority.certFile,
      BALDE_DICT_SIGNING_CERTS_FILE: certificates.signer.certFile,
    },
    async close() {
      await close();
      await certificates.remove();
    },
  });
}
