import { expect, test } from "vitest";
import { splitPassword } from "./split-password";

test.each([
  ["postgresql://ana:s%40fe@db/balde", "postgresql://ana@db/balde", "s@fe"],
  ["postgresql://ana@db/balde?password=s%40fe", "postgresql://ana@db/balde", "s@fe"],
  ["postgresql://ana:old@db/balde?password=new&options=-c%20a", "postgresql://ana@db/balde?options=-c%20a", "new"],
  ["postgresql://ana@localhost/balde?host=/run/db", "postgresql://ana@localhost/balde?host=/run/db", ""],
])("the address of %s holds no password, and is otherwise unchanged", (url, address, password) => {
  expect(splitPassword(url)).toEqual({ address, password });
});
