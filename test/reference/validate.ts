import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { endpointsOf } from "@/lib/reference/openapi";

/** The published schemas allow new fields. Closed, they also catch a field that nobody documented. */
function closed(_name, value) {
  const isOpenObject = value?.type === "object" && value.properties && value.additionalProperties === undefined;
  return isOpenObject ? { ...value, additionalProperties: false } : value;
}

export function validatorOf(api) {
  const ajv = addFormats(new Ajv({ strict: false }));
  const { components, paths, webhooks } = JSON.parse(JSON.stringify(api), closed);
  const endpoints = new Map(endpointsOf({ paths }).map((endpoint) => [endpoint.operationId, endpoint]));

  function faultsOf(schema, value) {
    const validate = ajv.compile(components.schemas[schema.$ref?.split("/").at(-1)] ?? schema);
    return validate(value)
      ? []
      : validate.errors.map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
  }

  /** Everything about a real answer that the document does not say. */
  function faultsOfAnswer(operationId, { status, headers, text }) {
    const documented = endpoints.get(operationId).responses[status];
    if (!documented) return [`status ${status} is not documented: ${text.slice(0, 200)}`];
    if (!documented.content) return [];
    const type = headers.get("content-type")?.split(";")[0];
    if (!documented.content[type]) return [`${type} is not documented`];
    if (!headers.get("request-id")) return ["there is no Request-Id"];
    if (type !== "application/json") return [];
    const body = JSON.parse(text);
    const code = body.errorCode ?? body.code;
    if (documented["x-error-codes"]?.includes(code) === false) return [`${status} ${code} is not documented`];
    return faultsOf(documented.content[type].schema, body);
  }

  const faultsOfEvent = (event) =>
    faultsOf(webhooks[event.type].post.requestBody.content["application/json"].schema, event);
  return { faultsOf, faultsOfAnswer, faultsOfEvent };
}
