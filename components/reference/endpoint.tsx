import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ERRORS } from "@/lib/platform/errors";
import { curlOf } from "@/lib/reference/curl";
import type { Endpoint } from "@/lib/reference/openapi";
import { JSON_TYPE, type Operation } from "@/lib/reference/operation";
import { CodeSample, JsonSample } from "./code-sample";
import { Fields, fieldsOf } from "./fields";
import { MethodName } from "./method";
import { Prose } from "./prose";
import { WithSamples } from "./section";

function ErrorList({ responses }: Pick<Operation, "responses">): ReactNode {
  const t = useTranslations("docs");
  const failures = Object.entries(responses).filter(([, answer]) => answer["x-error-codes"]);
  if (failures.length === 0) return null;
  return (
    <details>
      <summary className="w-fit rounded-xs font-semibold">{t("errors.title")}</summary>
      <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 font-mono text-xs">
        {failures.map(([status, answer]) => (
          <div key={status} className="contents">
            <dt className="text-muted">{status}</dt>
            <dd className="flex flex-wrap gap-x-3 gap-y-1.5">
              {answer["x-error-codes"]?.map((code) => (
                <a
                  key={code}
                  href={`#${code.toLowerCase() in ERRORS ? code.toLowerCase() : "errors"}`}
                  className="link wrap-anywhere"
                >
                  {code}
                </a>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

export function EndpointView({ endpoint, origin }: { endpoint: Endpoint; origin: string }): ReactNode {
  const t = useTranslations("docs");
  const { method, path, description, parameters, requestBody, responses, "x-access": access } = endpoint;
  const statuses = Object.keys(responses).filter((status) => status.startsWith("2"));
  const content = responses[statuses[0] ?? ""]?.content ?? {};
  const answer = content[JSON_TYPE];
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
        <Fields
          key={place}
          title={t(`endpoint.${place}`)}
          fields={parameters.filter((each) => each.in === place)}
          isInput
        />
      ))}
      <Fields title={t("endpoint.body")} fields={fieldsOf(requestBody?.content[JSON_TYPE]?.schema ?? {})} isInput />
      <Fields title={t("endpoint.response")} fields={fieldsOf(answer?.schema ?? {})} />
      <ErrorList responses={responses} />
    </WithSamples>
  );
}

export function EventView({ event: { summary, requestBody } }: { event: Operation }): ReactNode {
  const t = useTranslations("docs");
  const body = requestBody?.content[JSON_TYPE];
  return (
    <WithSamples samples={<JsonSample title={t("endpoint.body")} value={body?.example} />}>
      <Prose text={summary} />
      <Fields title="data" fields={fieldsOf(body?.schema.properties?.data ?? {})} />
    </WithSamples>
  );
}
