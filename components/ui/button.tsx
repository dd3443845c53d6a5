import { clsx } from "clsx";
import { Download, LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-ink text-inverse shadow-xs hover:bg-ink/85",
  secondary: "border border-line-strong bg-surface text-ink shadow-xs hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "bg-danger text-inverse shadow-xs hover:bg-danger/90",
};
const SIZES = { md: "h-8 px-3", sm: "h-7 px-2.5 text-xs", icon: "size-7" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export function buttonClass({ variant = "secondary", size = "md", className }: ButtonLook = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "disabled:opacity-50 print:hidden [&_svg]:size-3.5 [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & ButtonLook & { pending?: boolean };

export function Button({ variant, size, className, pending, disabled, children, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      disabled={disabled || pending}
      {...props}
    >
      {pending && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: ComponentProps<typeof Link> & ButtonLook): ReactNode {
  return <Link prefetch={false} className={buttonClass({ variant, size, className })} {...props} />;
}

/** A plain anchor, because a Link would prefetch the whole export. */
export function DownloadLink({
  href,
  children,
  ...look
}: ButtonLook & { href: string; children: ReactNode }): ReactNode {
  return (
    <a href={href} download className={buttonClass(look)}>
      <Download />
      {children}
    </a>
  );
}
