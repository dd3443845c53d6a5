import { redirect } from "next/navigation";
import { currentActor } from "@/lib/auth/current";

export default async function HomePage(): Promise<never> {
  const actor = await currentActor("user");
  redirect(actor.kind === "operator" ? "/admin" : "/balde");
}
