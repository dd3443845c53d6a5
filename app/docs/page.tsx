import type { ReactNode } from "react";
import { apiDocument } from "@/app/openapi.json/api-document";
import { Reference } from "@/components/reference/reference";

export default async function DocsPage(): Promise<ReactNode> {
  return <Reference api={await apiDocument()} audience="integrators" />;
}
