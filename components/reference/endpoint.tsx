import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { curlOf } from "@/lib/reference/curl";
import type { Endpoint } from "@/lib/reference/openapi";
import { JSON_TYPE, type Operation } from "@/lib/reference/operation";
import { CodeSample, JsonSample } from "./code-sample";
import { ErrorLinks } from "./error-links";
import { InputFields, OutputFields } from "./fields";
import { MethodName } from "./method";
import { Prose } from "./prose";
import { WithSamples } from "./section";

export function EndpointView({ endpoint, origin }: { endpoint: Endpoint; origin: string }): ReactNode {
  const t = useTranslations("docs");
  const { method, path, description, parameters, requestBody, responses, "x-access": access } = endpoint;
  const statuses = Object.keys(responses).filter((status) => status.startsWith("2"));
  const content = responses[statuses[0] ?? ""]?.content ?? {};
  const answer = content[JSON_TYPE];
  const codes = Object.entries(responses).flatMap(([status, { "x-error-codes": names }]): [string, string[]][] =>
    names ? [[status, names]] : [],
  );
  const answerTitle = `${t("endpoint.response")} ${statuses.join(", ")}`;
  return (
    <WithSamples
      samples={
        <>
          <CodeSample title={t("endpoint.request")} code={curlOf(endpoint, origin)} />
          {answer && <JsonSample title={answerTitle} value={answer.example} />}
        </>
      }
    >
      <div className="space-y-3">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
          <MethodName method={method} />
          <code className="wrap-anywhere">{path}</code>
          {access && access !== "integrator" && <Badge icon={null}>{t("endpoint.role", { role: access })}</Badge>}
          {"text/csv" in content && <Badge icon={null}>CSV</Badge>}
        </p>
        {description && <Prose text={description} />}
      </div>
      {(["path", "query", "header"] as const).map((place) => (
        <InputFields key={place} title={t(`endpoint.${place}`)} of={parameters.filter((each) => each.in === place)} />
      ))}
      <InputFields title={t("endpoint.body")} of={requestBody?.content[JSON_TYPE]?.schema ?? []} />
      {answer && <OutputFields title={t("endpoint.responseFields")} of={answer.schema} />}
      {codes.length > 0 && <ErrorLinks title={t("errors.title")} codes={codes} />}
    </WithSamples>
  );
}

export function EventView({ event: { summary, requestBody } }: { event: Operation }): ReactNode {
  const t = useTranslations("docs");
  const body = requestBody?.content[JSON_TYPE];
  return (
    <WithSamples samples={<JsonSample title={t("endpoint.body")} value={body?.example} />}>
      <Prose text={summary} />
      <OutputFields title={t("endpoint.eventFields")} of={body?.schema.properties?.data ?? {}} />
    </WithSamples>
  );
}
