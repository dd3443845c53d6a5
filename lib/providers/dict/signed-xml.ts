import type { X509Certificate } from "node:crypto";
import { DOMParser, type Element, onErrorStopParsing } from "@xmldom/xmldom";
import { SignedXml } from "xml-crypto";
import { ProviderError } from "../provider";

const XMLDSIG = "http://www.w3.org/2000/09/xmldsig#";

/** An element's text, or its children by local name. Where a name repeats, the first one counts. */
export type XmlValue = string | { [name: string]: XmlValue };

function parse(xml: string): Element {
  try {
    const document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml");
    if (document.documentElement && !document.doctype) return document.documentElement;
  } catch {
    // The parser's message quotes the document, which holds personal data.
  }
  throw new ProviderError("the reply is not plain, well-formed XML");
}

function childrenOf(element: Element): Element[] {
  return [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);
}

/** Everything stays text, so that numbers keep their leading zeros. */
function toValue(element: Element): XmlValue {
  const children = childrenOf(element);
  if (children.length === 0) return element.textContent?.trim() ?? "";
  return Object.fromEntries(children.reverse().map((child) => [child.localName, toValue(child)]));
}

function isCurrent({ validFrom, validTo }: X509Certificate): boolean {
  return Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);
}

/** The canonical text of the whole document, if this certificate's key signed it. */
function signedRoot(xml: string, signature: Element, certificate: X509Certificate): string | undefined {
  const verifier = new SignedXml({ publicCert: certificate.publicKey });
  delete verifier.HashAlgorithms[`${XMLDSIG}sha1`];
  delete verifier.SignatureAlgorithms[`${XMLDSIG}rsa-sha1`];
  try {
    verifier.loadSignature(signature as unknown as Node);
    if (!verifier.checkSignature(xml)) return undefined;
  } catch {
    return undefined;
  }
  return verifier.getReferences().find(({ uri }) => uri === "")?.signedReference;
}

/**
 * Reads a document with an enveloped signature, as `{ [root name]: content }`. The result is parsed from the bytes
 * that were signed, never from the document as it arrived, and a key that the document brings is never trusted.
 */
export function readSignedXml(xml: string, certificates: X509Certificate[]): XmlValue {
  const signature = childrenOf(parse(xml)).find(
    ({ namespaceURI, localName }) => namespaceURI === XMLDSIG && localName === "Signature",
  );
  if (!signature) throw new ProviderError("the reply is not signed");

  for (const certificate of certificates.filter(isCurrent)) {
    const signed = signedRoot(xml, signature, certificate);
    if (signed === undefined) continue;
    const root = parse(signed);
    return { [root.localName ?? ""]: toValue(root) };
  }
  throw new ProviderError("the reply's signature matches no current certificate of BALDE_DICT_SIGNING_CERTS_FILE");
}
