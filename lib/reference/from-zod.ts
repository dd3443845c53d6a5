import { z } from "zod";
import { GLOSSARY } from "./glossary";
import { type JsonSchema, variantsOf } from "./json-schema";

function accepts({ type, format, pattern, enum: values, const: only, ...bounds }: JsonSchema, value: unknown): boolean {
  const types = [type].flat();
  if (format || pattern || only !== undefined || values?.includes(value) === false) return false;
  if (typeof value !== "number") return types.includes(typeof value);
  const isInRange = value >= (bounds.minimum ?? value) && value <= (bounds.maximum ?? value);
  return isInRange && (types.includes("number") || (types.includes("integer") && Number.isInteger(value)));
}

/** Gives a field the glossary's words and example, unless it has its own or the example does not fit it. */
export function explained(name: string, schema: JsonSchema): JsonSchema {
  const [description, example] = GLOSSARY[name] ?? [];
  const own = [schema, ...variantsOf(schema)];
  const fits = schema.default === undefined && own.some((variant) => accepts(variant, example));
  return {
    ...schema,
    description: own.find((variant) => variant.description)?.description ?? description ?? undefined,
    examples: own.find((variant) => variant.examples)?.examples ?? (fits ? [example] : undefined),
  };
}

/** `input` is a schema as it accepts values, `output` as it produces them. */
export function toJsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema, $defs, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
      // The format says what these long patterns do, and the bounds of a safe integer say nothing.
      if (jsonSchema.format === "date-time" || jsonSchema.format === "email") delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      // Answers may gain fields, so a client must not refuse those it doesn't know.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return expand(converted as JsonSchema, $defs as Record<string, JsonSchema>);
}

/** Puts named schemas in place, and explains every field. */
function expand({ $ref, ...own }: JsonSchema, named: Record<string, JsonSchema>): JsonSchema {
  if ($ref) {
    const name = $ref.slice("#/$defs/".length);
    // Leaving the name out ends a schema that holds itself.
    const { [name]: target, ...others } = named ?? {};
    return expand({ ...target, ...own }, others);
  }
  const inner = (schema: JsonSchema): JsonSchema => expand(schema, named);
  const { properties, additionalProperties, items, anyOf, oneOf } = own;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, explained(name, inner(field))]);
  return {
    ...own,
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(typeof additionalProperties === "object" && { additionalProperties: inner(additionalProperties) }),
    ...(items && { items: inner(items) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
    ...(oneOf && { oneOf: oneOf.map(inner) }),
  };
}
