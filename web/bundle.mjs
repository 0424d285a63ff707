// Bundles the workbench into a folder. The script ends with the licences of the packages that it holds.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const [folder] = process.argv.slice(2);
const { metafile } = buildSync({
  entryPoints: ["web/src/main.tsx"],
  outdir: folder,
  bundle: true,
  minify: true,
  target: "es2022",
  metafile: true,
  logLevel: "warning",
});
const used = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const packages = new Set(used.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean));
const notices = [...packages].sort().map((path) => {
  const licence = readdirSync(path).find((name) => /^licen[sc]e/i.test(name));
  return `${path.split("node_modules/").pop()}\n${readFileSync(`${path}/${licence}`, "utf8")}`;
});
appendFileSync(`${folder}/main.js`, `/*\n${notices.join("\n").replaceAll("*/", "* /")}*/\n`);
