// Bundles the workbench, and the pages that stand alone in a file, into a folder. A script ends with the licences of the
// packages that it holds.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const [folder] = process.argv.slice(2);
const { metafile } = buildSync({
  entryPoints: ["web/src/main.tsx", "web/src/standalone.tsx"],
  outdir: folder,
  bundle: true,
  minify: true,
  target: "es2022",
  metafile: true,
  logLevel: "warning",
});
for (const [file, { inputs }] of Object.entries(metafile.outputs).filter(([name]) => name.endsWith(".js"))) {
  const packages = Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(packages)].sort().map((path) => {
    const licence = readdirSync(path).find((name) => /^licen[sc]e/i.test(name));
    return `${path.split("node_modules/").pop()}\n${readFileSync(`${path}/${licence}`, "utf8")}`;
  });
  appendFileSync(file, `/*\n${notices.join("\n").replaceAll("*/", "* /")}*/\n`);
}
