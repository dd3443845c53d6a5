import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { CommandError } from "./command-error";
import { runProgram } from "./run-program";
import {
  canInstallDebianPackages,
  findOnPath,
  installDebianPackage,
  installHint,
  isRoot,
  pathDirectories,
} from "./system-programs";

export const OLDEST_POSTGRES = 15;

/** Where Debian, Red Hat and Homebrew keep one folder per major version, off PATH. */
const VERSIONED_INSTALLS = [
  { parent: "/usr/lib/postgresql", name: /^\d+$/ },
  { parent: "/usr", name: /^pgsql-\d+$/ },
  { parent: "/opt/homebrew/opt", name: /^postgresql/ },
  { parent: "/usr/local/opt", name: /^postgresql/ },
];

export type SystemUser = { uid: number; gid: number };

/** PostgreSQL won't run as root, so root lends it an unprivileged user. Anyone else runs it as themselves. */
export async function postgresUser(): Promise<SystemUser | undefined> {
  if (!isRoot()) return undefined;
  const description = await runProgram("id", ["postgres"]).catch(() => runProgram("id", ["nobody"]));
  const [, uid, gid] = description.match(/uid=(\d+).*? gid=(\d+)/) ?? [];
  return { uid: Number(uid), gid: Number(gid) };
}

function condaPrefix(major: number): string {
  return join(isRoot() ? "/opt" : join(homedir(), ".cache"), "balde-postgresql", String(major));
}

function candidateDirectories(major: number): string[] {
  const versioned = VERSIONED_INSTALLS.filter(({ parent }) => existsSync(parent)).flatMap(({ parent, name }) =>
    readdirSync(parent)
      .filter((entry) => name.test(entry))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((entry) => join(parent, entry, "bin")),
  );
  return [...pathDirectories(), ...versioned, join(condaPrefix(major), "bin")];
}

async function findInstalled(major: number | undefined): Promise<string | undefined> {
  const user = await postgresUser();
  for (const candidate of candidateDirectories(major ?? OLDEST_POSTGRES)) {
    if (!existsSync(join(candidate, "initdb"))) continue;
    // PATH may hold links to only some of the programs.
    const directory = dirname(realpathSync(join(candidate, "initdb")));
    // A build under root's home is out of the unprivileged user's reach, and is passed over.
    const version = await runProgram(join(directory, "postgres"), ["--version"], { ...user, cwd: "/" }).catch(() => "");
    const found = Number(version.match(/\) (\d+)/)?.[1]);
    if (major ? found === major : found >= OLDEST_POSTGRES) return directory;
  }
}

/**
 * The folder with PostgreSQL's programs, installed first if need be.
 * An existing cluster only opens with the `major` version that made it.
 */
export async function postgresPrograms(major?: number): Promise<string> {
  let directory = await findInstalled(major);
  if (!directory && !major && canInstallDebianPackages()) {
    await installDebianPackage("postgresql");
    directory = await findInstalled(major);
  }
  const conda = findOnPath("micromamba", "mamba", "conda");
  if (!directory && conda) {
    const version = major ?? OLDEST_POSTGRES;
    console.error(`Installing PostgreSQL from conda-forge into ${condaPrefix(version)}…`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    await runProgram(conda, ["create", "--yes", "--prefix", condaPrefix(version), ...channel, `postgresql=${version}`]);
    directory = await findInstalled(major);
  }
  if (directory) return directory;
  const hint = installHint({
    debian: major ? `postgresql-${major}` : "postgresql",
    fedora: "postgresql-server",
    homebrew: `postgresql@${major ?? 17}`,
  });
  const wanted = major ? `${major}, which made this data folder` : `${OLDEST_POSTGRES} or later`;
  throw new CommandError(`Balde needs PostgreSQL ${wanted}. Set DATABASE_URL, or install it:\n\n  ${hint}`);
}
