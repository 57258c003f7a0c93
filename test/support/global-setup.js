// Gives each run of the tests one folder for what they share. See once.js.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup(project) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "remark-tasks-run-")));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  project.provide("sharedFolder", folder);
  project.provide("extraCertificates", process.env.NODE_EXTRA_CA_CERTS);
  // In watch mode the source has changed, so what was built from it is stale.
  project.onTestsRerun(() => {
    remove();
    mkdirSync(folder);
  });
  return remove;
}
