import type { ReactNode } from "react";
import { Logo } from "./logo";
import { Preferences } from "./preferences";
import { SandboxMarker } from "./sandbox-marker";

/** One centred card, for a reader who has not signed in. */
export function PublicShell({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex min-h-dvh flex-col">
      <title>{`${title} · Balde`}</title>
      <SandboxMarker />
      <header className="flex items-center justify-between px-5 py-4">
        <Logo />
        <Preferences />
      </header>
      <main className="mx-auto w-full max-w-104 px-4 pt-[8vh] pb-12">
        <div className="rounded-xl border bg-surface p-7 shadow-sm">
          <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
          <div className="mt-6">{children}</div>
        </div>
      </main>
    </div>
  );
}
