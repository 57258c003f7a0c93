// Generates grammar/<name>.js from each grammar/<name>.peggy, and grammar/common-lines.js. With --check it only compares.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import peggy from "peggy";
import { commonLines } from "./common-lines.js";

const folder = new URL("../grammar/", import.meta.url);

function save(name, text) {
  const target = new URL(name, folder);
  if (!process.argv.includes("--check")) writeFileSync(target, text);
  else if (readFileSync(target, "utf8") !== text) {
    console.error(`grammar/${name} is out of date. Run: npm run grammar`);
    process.exitCode = 1;
  }
}

for (const name of readdirSync(folder).filter((file) => file.endsWith(".peggy"))) {
  const grammar = readFileSync(new URL(name, folder), "utf8");
  save(
    name.replace(/\.peggy$/, ".js"),
    peggy.generate(grammar, { output: "source", format: "es", grammarSource: name }),
  );
}
save("common-lines.js", commonLines());
