// Bundles src/ into dist/, and writes the manifest from which bingo/site/assets.py names each page's files.
//
// Each src/**/main.tsx is a page's script, and is known by its folder: src/games/guest/main.tsx is "games/guest".
// Each src/pages/*.css is a stylesheet that templates link by themselves.

import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, relative } from "node:path/posix";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const OUTPUT = "dist/static";
const OPTIONS = {
  bundle: true,
  minify: true,
  metafile: true,
  charset: "utf8",
  target: ["ios15.4", "safari15.4", "chrome108", "firefox121"], // See docs/browsers.md.
  outdir: OUTPUT,
  // A font or a picture keeps the address that it has in static/, where templates find it too.
  outbase: "static",
  assetNames: "[dir]/[name]",
  // An .inline.svg goes in its stylesheet, for what must show at once on any network.
  loader: { ".woff2": "file", ".svg": "file", ".inline.svg": "dataurl" },
};

/** By built file, the other files that it may fetch. The service worker keeps them together. */
const needs = {};
/** The folders of the npm packages whose code is in the bundle. */
const libraries = new Set();
const served = (path) => relative(OUTPUT, path);

async function bundle(options) {
  const { metafile } = await build({ ...OPTIONS, ...options });
  for (const [path, { imports }] of Object.entries(metafile.outputs)) {
    needs[served(path)] = imports
      .filter((each) => each.path in metafile.outputs)
      .map((each) => served(each.path));
  }
  for (const path of Object.keys(metafile.inputs)) {
    const [library] = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path) ?? [];
    if (library) libraries.add(library);
  }
  return metafile;
}

/** All that `path` imports in one of a metafile's graphs, and itself last, in the order in which they run. */
function reached(graph, path, follows, seen = new Set()) {
  if (seen.has(path) || !graph[path]) return [];
  seen.add(path);
  const imports = graph[path].imports.filter(follows);
  return [...imports.flatMap((each) => reached(graph, each.path, follows, seen)), path];
}

const atOnce = ({ kind }) => kind === "import-statement";
const ever = ({ kind }) => kind === "import-statement" || kind === "dynamic-import";

async function stylesheet(name, sources) {
  if (sources.length === 0) return null;
  const contents = sources.map((source) => `@import "./${source}";`).join("\n");
  await bundle({
    stdin: { contents, loader: "css", resolveDir: "." },
    outdir: undefined,
    outfile: `${OUTPUT}/${name}`,
  });
  return name;
}

/**
 * Pages share no chunks, so each comes in the fewest requests. The styles are bundled apart from the script,
 * because esbuild would put those of the lazy components in the first screen's stylesheet.
 */
async function page(name, entry) {
  const file = name.replaceAll("/", "-");
  const { inputs, outputs } = await bundle({
    entryPoints: [{ in: entry, out: file }],
    chunkNames: `${file}.[name]-[hash]`,
    format: "esm",
    splitting: true,
    loader: { ".css": "empty" },
  });
  const styles = (follows) => reached(inputs, entry, follows).filter((path) => path.endsWith(".css"));
  const first = styles(atOnce);
  const later = styles(ever).filter((path) => !first.includes(path));
  return {
    script: `${file}.js`,
    chunks: reached(outputs, `${OUTPUT}/${file}.js`, atOnce).slice(0, -1).map(served),
    styles: await stylesheet(`${file}.css`, first),
    later_styles: await stylesheet(`${file}.later.css`, later),
  };
}

/** Minifying drops the libraries' notices, which their licences ask us to pass on. */
async function writeLicences() {
  const notice = async (library) => `${basename(library)}\n\n${await readFile(`${library}/LICENSE`, "utf8")}`;
  const notices = await Promise.all([...libraries].sort().map(notice));
  await writeFile(`${OUTPUT}/licences.txt`, notices.join("\n\n"));
  needs["licences.txt"] = [];
}

await rm("dist", { recursive: true, force: true });
await mkdir("dist");

const sources = (await readdir("src", { recursive: true })).map((path) => path.replaceAll("\\", "/")).sort();
const pages = {};
for (const path of sources) {
  if (/\/main\.tsx?$/.test(path)) pages[dirname(path)] = await page(dirname(path), `src/${path}`);
  if (/^pages\/.*\.css$/.test(path)) await stylesheet(basename(path), [`src/${path}`]);
}
await build({ ...OPTIONS, entryPoints: [{ in: "src/service-worker/sw.ts", out: "sw" }], outdir: "dist" });
await writeLicences();
await writeFile("dist/manifest.json", JSON.stringify({ pages, needs }, null, 2));
