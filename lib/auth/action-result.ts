export interface ActionFailure {
  ok: false;
  errorCode: string;
  /** In the reader's language, as are the fields' messages. */
  message: string;
  /** By the field's dotted path, such as "policy.maxLookupsPerDay". */
  fields: Record<string, string>;
}

export type ActionResult<Data> = { ok: true; data: Data } | ActionFailure;

export type ServerAction<Data> = (input: unknown) => Promise<ActionResult<Data>>;
