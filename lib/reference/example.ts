import { type JsonSchema, variantsOf } from "./json-schema";

const BY_FORMAT: Record<string, string> = {
  "date-time": "2030-01-31T12:00:00.000Z",
  date: "2030-01-31",
  email: "ana@example.com",
  uri: "https://example.com/webhooks",
};

/** Values for fields of these names, wherever they are, even optional ones. */
export type Given = Record<string, unknown>;

function objectExample(
  { properties, required = [], additionalProperties, propertyNames }: JsonSchema,
  given: Given,
): object {
  const values = typeof additionalProperties === "object" ? additionalProperties : {};
  const fields = properties ?? Object.fromEntries((propertyNames?.enum ?? []).map((name) => [name, values]));
  const names = Object.keys(fields);
  const needed = names.filter((name) => required.includes(name) || name in given);
  // An empty object would teach nothing.
  const shown = needed.length > 0 ? needed : names.slice(0, 1);
  return Object.fromEntries(shown.map((name) => [name, name in given ? given[name] : exampleOf(fields[name], given)]));
}

function isNullable({ type, anyOf = [] }: JsonSchema): boolean {
  return [type].flat().includes("null") || anyOf.some(isNullable);
}

/** A small value that the schema accepts. */
export function exampleOf(schema: JsonSchema, given: Given = {}): unknown {
  if (schema.examples) return schema.examples[0];
  if (isNullable(schema)) return null;
  const [variant = {}] = variantsOf(schema);
  const known = variant.examples?.[0] ?? variant.const ?? variant.default ?? variant.enum?.[0];
  if (known !== undefined) return known;

  switch ([variant.type].flat()[0]) {
    case "object":
      return objectExample(variant, given);
    case "array":
      return variant.items ? [exampleOf(variant.items, given)] : [];
    case "string":
      return BY_FORMAT[variant.format ?? ""] ?? "…".repeat(variant.minLength || 1);
    case "integer":
    case "number":
      return variant.minimum ?? (variant.exclusiveMinimum === undefined ? 0 : (variant.maximum ?? 1));
    case "boolean":
      return false;
    default:
      return null;
  }
}
