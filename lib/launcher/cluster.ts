import { existsSync } from "node:fs";
import { mkdir, mkdtemp, open, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CommandError } from "./command-error";
import { postgresPrograms, postgresUser, type SystemUser } from "./postgres-programs";
import { runProgram } from "./run-program";
import { isRoot } from "./system-programs";

const SUPERUSER = "balde";
const PORT = 5432;
const WAIT_SECONDS = 300;
const SETTINGS = {
  listen_addresses: "",
  port: PORT,
  unix_socket_permissions: "0700",
  max_connections: 200,
  jit: "off",
  // Failed statements and their details would put row values in the log.
  log_min_error_statement: "panic",
  log_error_verbosity: "terse",
  log_checkpoints: "off",
};

/**
 * A private PostgreSQL cluster in one folder. It has no TCP port: its socket is in a folder that only its
 * owner can enter, which is all the authentication it needs.
 */
export class Cluster {
  /** Under /tmp and not beside the data, because a socket's path may not pass about 100 bytes. */
  private socketDirectory = "";

  private constructor(
    readonly directory: string,
    readonly programs: string,
    private readonly user: SystemUser | undefined,
    private readonly durable: boolean,
  ) {}

  /** Creates the cluster if the folder has none. One that is not `durable` survives its own crash, but not the machine's. */
  static async open(directory: string, { durable = true } = {}): Promise<Cluster> {
    const versionFile = join(directory, "PG_VERSION");
    const major = existsSync(versionFile) ? Number(await readFile(versionFile, "utf8")) : undefined;
    const owner = major && isRoot() ? await stat(directory) : undefined;
    const user = owner?.uid ? { uid: owner.uid, gid: owner.gid } : await postgresUser();
    const cluster = new Cluster(directory, await postgresPrograms(major), user, durable);
    if (!major) await cluster.initialise();
    // A copy made by root belongs to root.
    if (owner?.uid === 0) await cluster.handOver(directory);
    return cluster;
  }

  url(database: string): string {
    return `postgresql://${SUPERUSER}@localhost:${PORT}/${database}?host=${this.socketDirectory}`;
  }

  /** Starts the server, or adopts the one that another process started or a killed one left behind. */
  async start(): Promise<void> {
    if (await this.adopt()) return;
    if (!this.socketDirectory) {
      this.socketDirectory = await mkdtemp("/tmp/balde-pg-");
      await this.handOver(this.socketDirectory);
    }
    await rm(join(this.socketDirectory, `.s.PGSQL.${PORT}.lock`), { force: true });
    const settings = { ...SETTINGS, unix_socket_directories: this.socketDirectory, fsync: this.durable };
    const options = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
    const logFile = join(this.pathForServer(this.directory), "server.log");
    await this.control("start", "--log", logFile, "--options", options.join(" ")).catch(async () => {
      const lastLines = (await readFile(join(this.directory, "server.log"), "utf8")).split("\n").slice(-8);
      throw new CommandError(`PostgreSQL did not start in ${this.directory}:\n${lastLines.join("\n")}`);
    });
  }

  async stop(): Promise<void> {
    if (await this.isRunning()) await this.control("stop", "--mode=fast");
    if (this.socketDirectory) await rm(this.socketDirectory, { recursive: true, force: true });
    this.socketDirectory = "";
  }

  /** Ends the server as a crash would. The next `start` recovers, at the same URL. */
  async crash(): Promise<void> {
    await this.control("stop", "--mode=immediate");
  }

  private async adopt(): Promise<boolean> {
    for (let waitedMs = 0; waitedMs < WAIT_SECONDS * 1000; waitedMs += 100) {
      if (!(await this.isRunning())) return false;
      const { socketDirectory, status } = await this.readPidFile();
      if (status === "ready" && existsSync(join(socketDirectory, `.s.PGSQL.${PORT}`))) {
        this.socketDirectory = socketDirectory;
        return true;
      }
      // Ready with no socket: something cleaned /tmp.
      if (status === "ready") await this.control("stop", "--mode=fast");
      await sleep(100);
    }
    throw new CommandError(`PostgreSQL in ${this.directory} is neither starting nor stopping. See its server.log.`);
  }

  private async readPidFile(): Promise<{ pid: number; socketDirectory: string; status: string }> {
    const text = await readFile(join(this.directory, "postmaster.pid"), "utf8").catch(() => "");
    const [pid, , , , socketDirectory = "", , , status = ""] = text.split("\n");
    return { pid: Number(pid), socketDirectory, status: status.trim() };
  }

  private async isRunning(): Promise<boolean> {
    const { pid } = await this.readPidFile();
    if (!(pid > 0)) return false;
    if (await this.isOwnServer(pid)) return true;
    // After a reboot or a copy of the folder the number is another process's, and PostgreSQL would refuse to start.
    await rm(join(this.directory, "postmaster.pid"), { force: true });
    return false;
  }

  private async isOwnServer(pid: number): Promise<boolean> {
    if (process.platform !== "linux") {
      return (await runProgram("ps", ["-o", "command=", "-p", String(pid)]).catch(() => "")).includes(this.directory);
    }
    // A server works inside its folder. Asked as its user, because root in a container may not see into other users' processes.
    const folderId = (path: string, user?: SystemUser): Promise<string> =>
      runProgram("stat", ["-L", "-c", "%d:%i", path], { ...user, cwd: "/" });
    return (await folderId(`/proc/${pid}/cwd`, this.user).catch(() => "")) === (await folderId(this.directory));
  }

  /** Made aside and then renamed, so that an interrupted first start leaves no half-made cluster. */
  private async initialise(): Promise<void> {
    const draft = `${this.directory}.new`;
    await rm(draft, { recursive: true, force: true, maxRetries: 10 });
    await mkdir(draft, { mode: 0o700 });
    await this.handOver(draft);
    const options = [`--username=${SUPERUSER}`, "--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums"];
    // Every commit waits while a new log file is filled with zeros: some 50 ms at the usual 16 MB.
    options.push("--wal-segsize=2");
    await this.run("initdb", this.durable ? options : [...options, "--no-sync"], draft);
    await rename(draft, this.directory);
  }

  private async handOver(directory: string): Promise<void> {
    if (this.user) await runProgram("chown", ["-R", `${this.user.uid}:${this.user.gid}`, directory]);
  }

  /**
   * The unprivileged user may be unable to walk to the folder, as under root's home. It inherits the folder
   * already open instead, so the data stays where it was asked to be and no parent is opened to others.
   */
  private pathForServer(directory: string): string {
    return this.user && process.platform === "linux" ? "/proc/self/fd/3" : directory;
  }

  private control(...args: string[]): Promise<void> {
    return this.run("pg_ctl", [...args, "--wait", `--timeout=${WAIT_SECONDS}`], this.directory);
  }

  private async run(program: string, args: string[], directory: string): Promise<void> {
    const folder = await open(directory);
    try {
      await runProgram(join(this.programs, program), ["--pgdata", this.pathForServer(directory), ...args], {
        ...this.user,
        cwd: "/",
        // None of Balde's secrets, and no PG* variable meant for another server.
        env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC", NODE_ENV: process.env.NODE_ENV },
        stdio: ["ignore", "pipe", "pipe", folder.fd],
      });
    } finally {
      await folder.close();
    }
  }
}
