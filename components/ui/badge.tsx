import { clsx } from "clsx";
import { CircleCheck, CircleDashed, Info, OctagonX, TriangleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

/** Each tone has its own icon, so that no state is told by colour alone. */
export const TONES = {
  neutral: { Icon: CircleDashed, text: "text-muted", fill: "bg-subtle" },
  accent: { Icon: Info, text: "text-accent", fill: "bg-accent-soft" },
  ok: { Icon: CircleCheck, text: "text-ok", fill: "bg-ok-soft" },
  warn: { Icon: TriangleAlert, text: "text-warn", fill: "bg-warn-soft" },
  danger: { Icon: OctagonX, text: "text-danger", fill: "bg-danger-soft" },
};
export type Tone = keyof typeof TONES;

export const STATE_TONES = { OK: "ok", NEAR: "warn", EXCEEDED: "danger" } as const;
export type LimitState = keyof typeof STATE_TONES;

interface BadgeProps {
  tone?: Tone;
  /** Replaces the tone's icon; `null` makes a plain label. */
  icon?: ReactNode;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon, children }: BadgeProps): ReactNode {
  const { Icon, text, fill } = TONES[tone];
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 align-middle font-medium text-xs [&_svg]:size-3",
        text,
        fill,
      )}
    >
      {icon === undefined ? <Icon /> : icon}
      {children}
    </span>
  );
}

export function StateBadge({ state }: { state: LimitState }): ReactNode {
  const t = useTranslations("common.state");
  return <Badge tone={STATE_TONES[state]}>{t(state)}</Badge>;
}
