// Generates grammar/<name>.js from each grammar/<name>.peggy. With --check it only compares.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import peggy from "peggy";

const folder = new URL("../grammar/", import.meta.url);
const checking = process.argv.includes("--check");

for (const name of readdirSync(folder).filter((file) => file.endsWith(".peggy"))) {
  const target = new URL(name.replace(/\.peggy$/, ".js"), folder);
  const grammar = readFileSync(new URL(name, folder), "utf8");
  const parser = peggy.generate(grammar, { output: "source", format: "es", grammarSource: name });
  if (!checking) writeFileSync(target, parser);
  else if (readFileSync(target, "utf8") !== parser) {
    console.error(`The parser of grammar/${name} is out of date. Run: npm run grammar`);
    process.exitCode = 1;
  }
}
