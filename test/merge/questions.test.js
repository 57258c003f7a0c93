// An answer closes every question above it, so a merge must not put one below a question that it was not meant for.
import { expect, test } from "vitest";
import { merge } from "../../src/index.ts";

const [PORT, EIGHTY, HOST, LOCAL] = ["Question: Port?", "Answer: 80", "Question: Host?", "Answer: local"];
const taskWith = (notes) => `- [ ] Serve\n${notes.map((note) => `  - ${note}\n`).join("")}`;

test.each([
  [[], [HOST], [PORT, EIGHTY], [PORT, EIGHTY, HOST]],
  [[], [PORT, HOST], [PORT, EIGHTY], [PORT, EIGHTY, HOST]],
  [[PORT], [PORT, HOST], [PORT, EIGHTY], [PORT, EIGHTY, HOST]],
  [[PORT], [PORT, HOST, LOCAL], [PORT, EIGHTY], [PORT, EIGHTY, HOST, LOCAL]],
])("from %j, %j and %j merge to %j", (...versions) => {
  const [base, one, other, text] = versions.map(taskWith);
  expect(merge(base, one, other)).toMatchObject({ clean: true, text });
  expect(merge(base, other, one)).toMatchObject({ clean: true, text });
});
