"use client";

import { clsx } from "clsx";
import { ArrowDown, ArrowUp, Search } from "lucide-react";
import { debounce, parseAsString, useQueryStates } from "nuqs";
import type { ComponentProps, ReactNode } from "react";
import { Input, type Option, Select } from "./controls";
import { Segmented } from "./segmented";
import { Th } from "./table";

const TYPING_PAUSE_MS = 300;

interface FilterProps {
  /** The query parameter that holds the choice. */
  param: string;
  label: string;
  /** Changes the URL without asking the server for the page again. */
  shallow?: boolean;
  className?: string;
}

type Filters = Record<string, string | null>;

/** Query parameters whose change leads back to a list's first page. */
export function useFilters(params: string[], shallow = false): [Filters, (changes: Filters, typing?: boolean) => void] {
  const parsers = Object.fromEntries([...params, "page", "cursor"].map((param) => [param, parseAsString]));
  const [values, setValues] = useQueryStates(parsers, { shallow });
  const change = (changes: Filters, typing = false): void =>
    void setValues(
      { ...changes, page: null, cursor: null },
      typing ? { limitUrlUpdates: debounce(TYPING_PAUSE_MS) } : {},
    );
  return [values, change];
}

export function FilterBar({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-2 print:hidden">{children}</div>;
}

export function SearchFilter({ param, label, shallow, className }: FilterProps): ReactNode {
  const [values, change] = useFilters([param], shallow);
  return (
    <div className={clsx("relative max-sm:w-full", className ?? "w-64")}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        className="pl-8"
        value={values[param] ?? ""}
        onChange={(event) => change({ [param]: event.target.value || null }, true)}
      />
    </div>
  );
}

/** The option whose value is "" stands for no filter. */
export function SelectFilter({
  param,
  label,
  shallow,
  className,
  options,
  defaultValue = "",
}: FilterProps & { options: readonly Option[]; defaultValue?: string }): ReactNode {
  const [values, change] = useFilters([param], shallow);
  return (
    <Select
      aria-label={label}
      options={options}
      className={clsx("max-w-full max-sm:grow", className)}
      value={values[param] ?? defaultValue}
      onChange={(event) => change({ [param]: event.target.value || null })}
    />
  );
}

export function DateFilter({
  param,
  label,
  shallow,
  type = "date",
}: FilterProps & { type?: "date" | "datetime-local" }): ReactNode {
  const [values, change] = useFilters([param], shallow);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Input is the control
    <label className="flex items-center gap-1.5 whitespace-nowrap text-muted max-sm:grow">
      {label}
      <Input
        type={type}
        value={values[param] ?? ""}
        onChange={(event) => change({ [param]: event.target.value || null }, true)}
      />
    </label>
  );
}

export function SegmentedFilter({
  param,
  shallow,
  defaultValue,
  options,
  ...props
}: FilterProps & { options: readonly Option[]; defaultValue: string }): ReactNode {
  const [values, change] = useFilters([param], shallow);
  return (
    <Segmented
      {...props}
      options={options}
      value={options.find((option) => option.value === values[param])?.value ?? defaultValue}
      onChange={(value) => change({ [param]: value === defaultValue ? null : value })}
    />
  );
}

type SortableThProps = ComponentProps<typeof Th> & { column: string; isDefault?: boolean };

/** A heading that sets `?sort=COLUMN&order=asc|desc`. Numbers start from the largest, text from A. */
export function SortableTh({ column, isDefault, children, ...props }: SortableThProps): ReactNode {
  const [{ sort, order }, change] = useFilters(["sort", "order"]);
  const isSorted = sort ? sort === column : Boolean(isDefault);
  const firstOrder = props.numeric ? "desc" : "asc";
  const isAscending = (order ?? firstOrder) === "asc";
  const nextOrder = isSorted ? (isAscending ? "desc" : "asc") : firstOrder;
  const Arrow = isAscending ? ArrowUp : ArrowDown;
  return (
    <Th aria-sort={isSorted ? (isAscending ? "ascending" : "descending") : undefined} {...props}>
      <button
        type="button"
        className={clsx("inline-flex items-center gap-1 rounded-xs hover:text-ink", isSorted && "text-ink")}
        onClick={() => change({ sort: column, order: nextOrder })}
      >
        {children}
        {isSorted && <Arrow className="size-3" />}
      </button>
    </Th>
  );
}
