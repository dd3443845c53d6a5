"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type JsonSchema, variantsOf } from "@/lib/reference/json-schema";
import { Disclosure } from "./disclosure";
import { Code, Prose } from "./prose";

type Field = { name: string; required: boolean; description?: string; schema: JsonSchema };

/** The schema that describes what is inside: an array's items, a record's values, or itself. */
function innerOf(schema: JsonSchema): JsonSchema[] {
  return variantsOf(schema).flatMap((variant) => {
    const { items, properties, additionalProperties } = variant;
    const inner = items ?? (!properties && typeof additionalProperties === "object" && additionalProperties);
    return inner ? innerOf(inner) : [variant];
  });
}

function fieldsOf(schema: JsonSchema): Field[] {
  const objects = innerOf(schema).filter(({ properties }) => properties);
  const names = new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
  return [...names].map((name) => {
    const forms = objects.flatMap(({ properties }) => properties?.[name] ?? []);
    const isRequired = objects.every(({ required }) => required?.includes(name));
    return {
      name,
      required: isRequired,
      description: forms[0]?.description,
      schema: forms.length === 1 ? (forms[0] ?? {}) : { anyOf: forms },
    };
  });
}

function typeOf(schema: JsonSchema): string {
  const variants = schema.anyOf ?? schema.oneOf;
  if (variants) return [...new Set(variants.map(typeOf))].join(" | ");
  if (schema.items) return `${typeOf(schema.items)}[]`;
  return schema.format ?? [schema.type ?? "any"].flat().join(" | ");
}

function choicesOf(schema: JsonSchema): string[] {
  const holders = [...innerOf(schema), schema.propertyNames ?? {}];
  return [...new Set(holders.flatMap((holder) => holder.enum ?? holder.const ?? []).map(String))];
}

function FieldRow({ name, required, description, schema, isInput }: Field & { isInput: boolean }): ReactNode {
  const t = useTranslations("docs.field");
  const inner = fieldsOf(schema);
  const choices = choicesOf(schema);
  const { minimum, maximum, maxLength, default: fallback } = { ...variantsOf(schema)[0], ...schema };
  const notes = [
    typeOf(schema),
    !isInput && !required && t("optional"),
    isInput && minimum !== undefined && maximum !== undefined && t("range", { minimum, maximum }),
    isInput && maxLength !== undefined && t("maxLength", { maxLength }),
    isInput && fallback !== undefined && t("default", { value: JSON.stringify(fallback) }),
  ];
  return (
    <li className="space-y-1 py-2.5">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <code className="wrap-anywhere font-semibold text-xs">{name}</code>
        <span className="text-muted text-xs">{notes.filter(Boolean).join(" · ")}</span>
        {isInput && required && <span className="font-medium text-warn text-xs">{t("required")}</span>}
      </p>
      {description && <Prose text={description} />}
      {choices.length > 0 && (
        <p className="flex flex-wrap gap-1">
          {choices.map((choice) => (
            <Code key={choice}>{choice}</Code>
          ))}
        </p>
      )}
      {inner.length > 0 && (
        <Disclosure
          summary={t("inner", { count: inner.length })}
          className="text-accent text-xs leading-6"
          startsOpen={isInput && required}
        >
          <div className="mt-1 border-l pl-4">
            <FieldList fields={inner} isInput={isInput} />
          </div>
        </Disclosure>
      )}
    </li>
  );
}

function FieldList({ fields, isInput }: { fields: Field[]; isInput: boolean }): ReactNode {
  return (
    <ul className="divide-y">
      {fields.map((field) => (
        <FieldRow key={field.name} {...field} isInput={isInput} />
      ))}
    </ul>
  );
}

/** A body's fields, or a list of parameters. */
export function InputFields({ title, of }: { title: string; of: JsonSchema | Field[] }): ReactNode {
  const fields = Array.isArray(of) ? of : fieldsOf(of);
  if (fields.length === 0) return null;
  return (
    <div>
      <h4 className="border-b pb-2 font-semibold">{title}</h4>
      <FieldList fields={fields} isInput />
    </div>
  );
}

/** Closed at first, as the sample beside it shows the same fields. */
export function OutputFields({ title, of }: { title: string; of: JsonSchema }): ReactNode {
  return (
    <Disclosure summary={title} className="font-semibold">
      <FieldList fields={fieldsOf(of)} isInput={false} />
    </Disclosure>
  );
}
