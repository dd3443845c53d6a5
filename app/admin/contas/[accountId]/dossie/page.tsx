import type { ReactNode } from "react";
import { CaseFileScreen } from "@/components/enforcement/case-file-screen";
import { currentActor } from "@/lib/auth/current";

type Props = { params: Promise<{ accountId: string }> };

export default async function AccountCaseFilePage({ params }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return <CaseFileScreen actor={actor} target={{ type: "account", id: (await params).accountId }} />;
}
