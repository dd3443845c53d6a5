import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { SignedIn } from "@/lib/auth/sessions";
import { isSandbox } from "@/lib/providers";
import { Logo } from "./logo";
import { Navigation } from "./navigation";
import { PhoneMenu } from "./phone-menu";
import { Preferences } from "./preferences";
import { SandboxMarker } from "./sandbox-marker";
import { SignOutButton } from "./sign-out-button";

/** The frame of every page behind sign-in, for integrators and operators alike. */
export function Shell({ user, children }: { user: SignedIn; children: ReactNode }): ReactNode {
  const t = useTranslations("shell");
  const workspace = user.tenantName ?? t("console");
  const navigation = <Navigation area={user.tenantName === null ? "admin" : "portal"} sandbox={isSandbox()} />;
  const footer = (
    <div className="space-y-3 border-t px-1 pt-3">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium">{user.name}</p>
          <p className="truncate text-muted text-xs">{user.email}</p>
        </div>
        <SignOutButton />
      </div>
      <Preferences />
    </div>
  );
  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[14rem_minmax(0,1fr)] print:block">
      <header className="bg-surface lg:border-r print:hidden">
        <a href="#content" className="fixed -top-20 left-2 z-50 rounded-md bg-surface px-3 py-2 shadow-lg focus:top-2">
          {t("skip")}
        </a>
        <div className="sticky top-0 flex h-dvh flex-col gap-5 overflow-y-auto p-3 max-lg:hidden">
          <Link href="/" prefetch={false} className="rounded-md px-2 pt-2">
            <Logo />
            <span className="block truncate text-muted text-xs">{workspace}</span>
          </Link>
          <div className="flex-1">{navigation}</div>
          {footer}
        </div>
        <div className="flex items-center justify-between border-b px-4 py-2.5 lg:hidden">
          <Link href="/" prefetch={false} className="flex rounded-md">
            <Logo />
          </Link>
          <PhoneMenu title={workspace}>
            {navigation}
            {footer}
          </PhoneMenu>
        </div>
      </header>
      <div>
        <SandboxMarker />
        <main
          id="content"
          className="mx-auto flex max-w-7xl flex-col gap-5 px-4 pt-6 pb-16 *:min-w-0 lg:px-8 print:block print:space-y-5 print:p-0"
        >
          {children}
        </main>
      </div>
    </div>
  );
}
