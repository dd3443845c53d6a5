import pg from "pg";
import type { Sql, Statement } from "./database";
import { processWide } from "./process-wide";

type Column = { name: string; parse: (text: string) => unknown };
type Call = {
  statement: Statement;
  values: (string | null)[];
  rows: Record<string, unknown>[];
  resolve: (rows: never[]) => void;
  reject: (error: Error) => void;
};

// The driver exports this for custom queries, but its types leave it out.
const { prepareValue } = (pg as unknown as { utils: { prepareValue: (value: unknown) => string | null } }).utils;

/** The columns of each statement that a connection has prepared. By text, so that the server refuses a reused name. */
const preparedOn = processWide("preparedOn", () => new WeakMap<pg.ClientBase, Map<string, Column[]>>());

/**
 * Statements sent as one message and answered as one. The driver's own pipeline has the server answer and describe each
 * statement apart, which costs both sides more than the gateway's statements themselves do.
 */
class RoundTrip implements pg.Submittable {
  private answered = 0;

  constructor(
    private readonly calls: Call[],
    private readonly prepared: Map<string, Column[]>,
    /** The driver wraps this in its time-out. */
    public callback: (error?: Error) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    for (const { statement, values } of this.calls) {
      const { name, text } = statement;
      if (!this.prepared.has(text)) {
        this.prepared.set(text, []);
        connection.parse({ name, text, types: [] }, true);
        connection.describe({ type: "S", name }, true);
      }
      connection.bind({ statement: name, values }, true);
      connection.execute({}, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  private get call(): Call {
    return this.calls[this.answered] as Call;
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    const columns = fields.map(({ name, dataTypeID }) => ({ name, parse: pg.types.getTypeParser(dataTypeID) }));
    this.prepared.set(this.call.statement.text, columns);
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const row: Record<string, unknown> = {};
    for (const [index, { name, parse }] of (this.prepared.get(this.call.statement.text) as Column[]).entries()) {
      const text = fields[index] as string | null;
      row[name] = text === null ? null : parse(text);
    }
    this.call.rows.push(row);
  }

  handleCommandComplete(): void {
    this.answered += 1;
  }

  handleReadyForQuery(): void {
    this.callback();
  }

  handleError(error: Error): void {
    this.callback(error);
  }
}

/**
 * Gathers the statements that are sent together into one round trip. An error fails them all, and every later one:
 * the caller must then close the connection.
 */
export function gatheringSqlOn(client: pg.ClientBase): Sql {
  const prepared = preparedOn().get(client) ?? new Map<string, Column[]>();
  preparedOn().set(client, prepared);
  const gathered: Call[] = [];
  let isBusy = false;
  let failure: Error | undefined;

  function sendGathered(): void {
    const calls = gathered.splice(0);
    function answer(error?: Error): void {
      failure ??= error;
      for (const call of calls) failure ? call.reject(failure) : call.resolve(call.rows as never[]);
      isBusy = gathered.length > 0;
      if (isBusy) process.nextTick(sendGathered);
    }
    if (failure) answer();
    else client.query(new RoundTrip(calls, prepared, answer));
  }

  return (statement, values = []) => {
    const answered = new Promise<never[]>((resolve, reject) => {
      try {
        gathered.push({ statement, values: values.map(prepareValue), rows: [], resolve, reject });
      } catch (error) {
        failure ??= error as Error;
        return reject(error);
      }
      if (!isBusy) process.nextTick(sendGathered);
      isBusy = true;
    });
    // A caller that throws between sending and awaiting has reported its failure already.
    answered.catch(() => {});
    return answered;
  };
}
