import { spawn } from "node:child_process";

/** Runs the command if this process dies, in any way, before it calls the function returned. */
export function ifAbandoned(...command: string[]) {
  // `read` fails when the pipe from this process closes.
  const watchdog = spawn("sh", ["-c", 'read line || exec "$@"', "sh", ...command], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watchdog.unref();
  watchdog.stdin.unref();
  return () => watchdog.kill();
}
