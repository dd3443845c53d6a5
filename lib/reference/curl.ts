import { exampleOf } from "./example";
import type { Endpoint } from "./openapi";
import { JSON_TYPE, type Parameter } from "./operation";

function shellVariable(name: string): string {
  return `$${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

/** JSON in single quotes, which are closed around each of Balde's own ids to let a variable in. */
function quotedBody(body: unknown): string {
  return `'${JSON.stringify(body, null, 2).replaceAll("'", "'\\''").replaceAll("\n", "\n  ")}'`.replace(
    /"((?!externalId|appId)\w+Id)": "[^"]*"/g,
    (_field, name) => `"${name}": "'"${shellVariable(name)}"'"`,
  );
}

/** A small request that works as it is pasted. Credentials and ids are shell variables. */
export function curlOf(
  { operationId, method, path, parameters, requestBody, security }: Endpoint,
  origin: string,
): string {
  function sampleOf({ name, schema }: Parameter): string {
    // Its own for each route, so that two samples never collide.
    if (name === "Idempotency-Key") return `${operationId}-1001`;
    if (name.endsWith("Id")) return shellVariable(name);
    return encodeURIComponent(String(exampleOf(schema))).replace("%40", "@");
  }
  const required = (place: string): Parameter[] => parameters.filter((each) => each.required && each.in === place);

  const filledPath = required("path").reduce(
    (filled, each) => filled.replace(`{${each.name}}`, () => sampleOf(each)),
    path,
  );
  const query = required("query").map((each) => `${each.name}=${sampleOf(each)}`);
  const url = [origin + filledPath, query.join("&")].filter(Boolean).join("?");
  const body = requestBody?.content[JSON_TYPE]?.example;
  return [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}"${url}"`,
    ...security.flatMap(Object.keys).map((scheme) => `-H "Authorization: Bearer ${shellVariable(scheme)}"`),
    ...required("header").map((each) => `-H "${each.name}: ${sampleOf(each)}"`),
    ...(body ? [`-H "Content-Type: ${JSON_TYPE}"`, `-d ${quotedBody(body)}`] : []),
  ].join(" \\\n  ");
}
