import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export interface Identity {
  cert: string;
  key: string;
  certFile: string;
  keyFile: string;
}

/** A new authority, and certificates for 127.0.0.1 issued by it. */
export async function makeCertificates<Name extends string>(...names: Name[]) {
  const folder = await mkdtemp(join(tmpdir(), "balde-certificates-"));

  async function issue(name: string, options: string[]): Promise<Identity> {
    const [certFile, keyFile] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", `/CN=${name}`];
    await promisify(execFile)("openssl", [...request, "-out", certFile, "-keyout", keyFile, ...options]);
    return { cert: await readFile(certFile, "utf8"), key: await readFile(keyFile, "utf8"), certFile, keyFile };
  }

  const authority = await issue("authority", []);
  const leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  const issued = await Promise.all(
    names.map(async (name) => [
      name,
      await issue(name, ["-CA", authority.certFile, "-CAkey", authority.keyFile, ...leaf]),
    ]),
  );
  const remove = () => rm(folder, { recursive: true });
  return { folder, remove, authority, ...(Object.fromEntries(issued) as Record<Name, Identity>) };
}
