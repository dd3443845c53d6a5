import type { ReactNode } from "react";
import { apiDocument } from "@/app/openapi.json/api-document";
import { Reference } from "@/components/reference/reference";

export default async function OperatorsDocsPage(): Promise<ReactNode> {
  return <Reference api={await apiDocument()} audience="operators" />;
}
