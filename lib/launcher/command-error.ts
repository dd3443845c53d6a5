/** A failure that whoever typed the command can fix. It is printed without a stack trace. */
export class CommandError extends Error {}
