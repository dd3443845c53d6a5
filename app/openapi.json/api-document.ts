import { type ApiDocument, buildApiDocument, type RouteModule } from "@/lib/reference/openapi";

declare const require: {
  context(
    folder: string,
    deep: boolean,
    names: RegExp,
  ): { keys(): string[]; (path: string): RouteModule | Promise<RouteModule> };
};

// The bundler lists the route files, so a new route is documented without being named anywhere.
const FOLDERS = [
  require.context("../v1", true, /^\.\/.*route\.ts$/),
  require.context("../api/pix", true, /^\.\/.*route\.ts$/),
];

let built: Promise<ApiDocument> | undefined;

export function apiDocument(): Promise<ApiDocument> {
  built ??= Promise.all(FOLDERS.flatMap((folder) => folder.keys().map((path) => folder(path)))).then(buildApiDocument);
  return built;
}
