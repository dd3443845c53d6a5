import fc from "fast-check";
import { exampleOf } from "@/lib/reference/example";
import { variantsOf } from "@/lib/reference/json-schema";

// None is an address: a webhook's URL is only ever the test's own receiver, or not a URL at all.
const TEXTS = [
  ...[
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "💸",
    "\r\nSet-Cookie: a=b",
    "'; DROP TABLE accounts; --",
    "%",
    "_\\",
    "=1+1",
    "<script>",
  ],
  ...[
    "__proto__",
    "constructor",
    "null",
    "true",
    "-1",
    "0",
    "1.5",
    "1e999",
    "NaN",
    "0x10",
    "١٢٣",
    "19,99",
    "9".repeat(40),
  ],
  ...[
    "0000-01-01T00:00:00Z",
    "9999-12-31T23:59:59-23:59",
    "2030-02-30T00:00:00Z",
    "2030-13-01",
    "0000-01-01",
    "9999-12-31",
  ],
  ...["2147483648", "9007199254740991", "00000000000", "a@", "+", "acc_none", "x".repeat(300), "é".repeat(1500)],
  ...["99999999999999.x", "9007199254740993", "1.'"].map((cursor) => Buffer.from(cursor).toString("base64url")),
];
const VALUES = [
  ...[null, true, -1, -0, 0, 0.001, 1.5, 1e9, 1e9 + 1, 2 ** 31, 2 ** 53 - 1, 1e308, 5e-324],
  ...[
    [],
    [null],
    [[]],
    Array(2000).fill(1),
    {},
    { a: { b: 1 } },
    JSON.parse('{"__proto__": {"a": 1}}'),
    { toString: 1 },
  ],
  undefined,
];
const RAW_BODIES = [
  ...["", "{", "null", "[]", '"text"', "1", "a=1&b=2", '{"a":1,"a":2}', '{"amount":1e999}', "\ufeff{}"],
  `${"[".repeat(20_000)}${"]".repeat(20_000)}`,
  JSON.stringify({ padding: "x".repeat(70_000) }),
  Buffer.from([0x7b, 0xff, 0xfe, 0x7d]),
];
const RAW_SEGMENTS = ["%", "%E0%A4%A", "%2F", "%252F", "%ED%A0%80", "a/b"];

const text = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...TEXTS) }, fc.string({ unit: "binary", maxLength: 8 }));
const encode = (value) => encodeURIComponent(String(value).toWellFormed());

/** The way to every field of a body, optional ones included, each with its schema. */
function fieldsIn(schema, above = []) {
  return variantsOf(schema).flatMap(({ properties = {}, additionalProperties, propertyNames }) => {
    const ofRecord = propertyNames?.enum ? [[propertyNames.enum[0], additionalProperties]] : [];
    return [...Object.entries(properties), ...ofRecord].flatMap(([name, field]) => [
      { path: [...above, name], schema: field },
      ...fieldsIn(field, [...above, name]),
    ]);
  });
}

function withValue(object, [name, ...below], value) {
  return { ...object, [name]: below.length > 0 ? withValue(object?.[name], below, value) : value };
}

/** A value that the field allows, at the edge of what it allows where it has one. */
function allowed(schema) {
  const edges = variantsOf(schema).flatMap((variant) => [...(variant.enum ?? []), variant.minimum, variant.maximum]);
  return fc.constantFrom(exampleOf(schema), ...edges.filter((edge) => edge !== undefined));
}

function changesOf({ parameters, requestBody }) {
  const body = requestBody?.content["application/json"].schema;
  const ofParameters = parameters.map(({ name, in: place, schema }) =>
    fc.oneof({ weight: 3, arbitrary: text }, allowed(schema)).map((value) => ({ place, name, value })),
  );
  const ofFields = [...(body ? fieldsIn(body) : []), ...(body ? [{ path: ["unheardOf"], schema: {} }] : [])].map(
    ({ path, schema }) =>
      fc
        .oneof(text, fc.constantFrom(...VALUES), ...(path.at(-1) === "url" ? [] : [allowed(schema)]))
        .map((value) => ({ place: "body", name: path, value })),
  );
  const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => name);
  const others = [
    fc.record({
      place: fc.constant("header"),
      name: fc.constantFrom("authorization", "content-type", "accept"),
      value: text,
    }),
    ...(body ? [fc.record({ place: fc.constant("rawBody"), value: fc.constantFrom(...RAW_BODIES) })] : []),
    ...(inPath.length > 0
      ? [
          fc.record({
            place: fc.constant("rawPath"),
            name: fc.constantFrom(...inPath),
            value: fc.constantFrom(...RAW_SEGMENTS),
          }),
        ]
      : []),
  ];
  return fc.array(fc.oneof(...ofParameters, ...ofFields, fc.oneof(...others)), { minLength: 1, maxLength: 2 });
}

/** The endpoint's example, aimed at things that exist, with one or two changes. */
export function badRequests(endpoint, world, { count, seed }) {
  const { method, path, parameters, requestBody, security } = endpoint;
  const example = requestBody?.content["application/json"].example;
  const ownIds = Object.keys(example ?? {}).flatMap((name) =>
    name.endsWith("Id") && name in world ? [[name, world[name]]] : [],
  );

  return fc.sample(changesOf(endpoint), { numRuns: count, seed }).map((changes, index) => {
    const unique = `${endpoint.operationId}-${index}`;
    const parts = {
      path: {},
      rawPath: {},
      query: {},
      header: { authorization: `Bearer ${world[Object.keys(security[0] ?? {})[0]]}` },
    };
    for (const { name, in: place, schema } of parameters.filter(({ required }) => required)) {
      parts[place][name] = place === "header" ? unique : (world[name] ?? exampleOf(schema));
    }
    let body = example && {
      ...example,
      ...Object.fromEntries(ownIds),
      ...(example.externalId && { externalId: unique }),
    };
    let rawBody: unknown;
    for (const { place, name, value } of changes) {
      if (place === "body") body = withValue(body, name, value);
      else if (place === "rawBody") rawBody = value;
      else parts[place][name] = value;
    }

    const query = Object.entries(parts.query).map(([name, value]) => `${name}=${encode(value)}`);
    const segmentOf = (name) => parts.rawPath[name] ?? encode(parts.path[name]);
    const headers = Object.entries(parts.header).map(([name, value]) => [
      name,
      String(value).replace(/[^ -~\xa0-\xff]/g, ""),
    ]);
    return {
      changes,
      /** A changed path may lead to another route, or to none. */
      mayMissTheRoute: Object.keys(parts.path).some(
        (name) => name in parts.rawPath || /^\.{0,2}$/.test(segmentOf(name)),
      ),
      target: [path.replace(/\{(\w+)\}/g, (_whole, name) => segmentOf(name)), query.join("&")]
        .filter(Boolean)
        .join("?"),
      init: { method: method.toUpperCase(), headers, body: rawBody ?? JSON.stringify(body) },
    };
  });
}
