import type { TestProject } from "vitest/node";
import { startTestCluster } from "./cluster";

declare module "vitest" {
  interface ProvidedContext {
    clusterUrl: string;
  }
}

export default async function startSharedCluster(project: TestProject) {
  const cluster = await startTestCluster();
  project.provide("clusterUrl", cluster.url);
  return cluster.remove;
}
