"use client";

import type { ReactNode } from "react";
import { ERRORS } from "@/lib/platform/errors";
import { Disclosure } from "./disclosure";

export function ErrorLinks({ title, codes }: { title: string; codes: [status: string, codes: string[]][] }): ReactNode {
  return (
    <Disclosure summary={title} className="font-semibold">
      <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 font-mono text-xs">
        {codes.map(([status, names]) => (
          <div key={status} className="contents">
            <dt className="text-muted">{status}</dt>
            <dd className="flex flex-wrap gap-x-3 gap-y-1.5">
              {names.map((code) => (
                <a
                  key={code}
                  href={`#${code.toLowerCase() in ERRORS ? code.toLowerCase() : "errors"}`}
                  className="link wrap-anywhere"
                >
                  {code}
                </a>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  );
}
