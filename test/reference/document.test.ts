import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { ERRORS } from "@/lib/platform/errors";
import { endpointsOf, METHODS } from "@/lib/reference/openapi";
import { EVENT_TYPES } from "@/lib/webhooks/event-types";
import { API, ROUTE_FILES } from "./route-files";
import { validatorOf } from "./validate";

const endpoints = endpointsOf(API);

test("the document is valid OpenAPI 3.1", async () => {
  expect(await new Validator().validate(structuredClone(API))).toEqual({ valid: true });
});

test("every handler of every route file is in it, under the path of its folder", () => {
  const inFiles = Object.entries(ROUTE_FILES)
    .filter(([file]) => !file.includes("[...unknown]"))
    .flatMap(([file, exported]) => {
      const path = file.slice("/app".length, -"/route.ts".length).replace(/\[\.*(\w+)\]/g, "{$1}");
      return METHODS.filter((method) => method.toUpperCase() in exported).map((method) => `${method} ${path}`);
    });
  const inDocument = endpoints
    .filter((endpoint) => endpoint["x-access"])
    .map(({ method, path }) => `${method} ${path}`);
  expect(inDocument.sort()).toEqual(inFiles.sort());
});

test("no two operations have one name", () => {
  const names = endpoints.map(({ operationId }) => operationId);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("every event and every error code is in it", () => {
  expect(Object.keys(API.webhooks)).toEqual(expect.arrayContaining([...EVENT_TYPES]));
  expect(API.components.schemas.Error.properties.errorCode.enum).toEqual(Object.keys(ERRORS));
});

test("an error is listed under the status and spelling that its route gives it", () => {
  const codesOf = (name, status) =>
    endpoints.find(({ operationId }) => operationId === name).responses[status]["x-error-codes"];
  expect(codesOf("lookUpKey", 404)).toContain("pix_key_not_found");
  expect(codesOf("pay", 422)).toContain("pix_key_not_found");
  expect(codesOf("cashOut", 422)).toContain("PIX_KEY_NOT_FOUND");
});

test("every example fits its own schema", () => {
  const { faultsOf } = validatorOf(API);
  const faults = [...endpoints, ...Object.values(API.webhooks).map(({ post }) => post)].flatMap((operation) =>
    [operation.requestBody, ...Object.values(operation.responses)]
      .flatMap((message) => message?.content?.["application/json"] ?? [])
      .flatMap(({ schema, example }) => faultsOf(schema, example).map((fault) => `${operation.operationId}: ${fault}`)),
  );
  expect(faults).toEqual([]);
});
