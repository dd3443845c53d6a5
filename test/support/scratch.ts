import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Call at the top of a test file. Gives a maker of empty folders, mode 700, which are removed after its tests. */
export function scratchFolders() {
  const folders: string[] = [];
  afterAll(() => {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  });
  return () => {
    folders.push(mkdtempSync(join(tmpdir(), "balde-scratch-")));
    return folders.at(-1);
  };
}
