// The places whose checkboxes are not the project's work: other people's code, templates, checklists and archives.
// Every path here has forward slashes.
import { isNotWork } from "../../tasks/dialects/places.ts";
import { sourceOfPlace } from "../../tasks/dialects/plan.ts";

/** Folders that no search enters. */
export const SKIPPED_FOLDERS: readonly string[] = [
  ".git",
  ".obsidian",
  ".trash",
  ".cache",
  ".venv",
  "node_modules",
  "bower_components",
  "site-packages",
  "vendor",
  "third_party",
  "third-party",
];

/** In a code base, these hold samples. In a vault they are folders like any other. */
const SAMPLE_FOLDERS = ["template", "templates", "fixtures", "__fixtures__", "testdata"];

const IN_SKIPPED_FOLDER = new RegExp(`(?:^|/)(?:${SKIPPED_FOLDERS.map(sourceOfPlace).join("|")})(?:/|$)`);
const HOSTS_TEMPLATE = /\/(?:issue|pull_request|merge_request)_templates?(?:\/|\.md$)/i;

export function isVendored(path: string): boolean {
  return IN_SKIPPED_FOLDER.test(path);
}

export function isSample(path: string): boolean {
  return path.split("/").some((name) => SAMPLE_FOLDERS.includes(name));
}

/** Whether a tool keeps templates, checklists or finished work at this absolute path. */
export function isKeptByTool(path: string): boolean {
  return isNotWork(path) || HOSTS_TEMPLATE.test(path);
}
