// Builds dist from src. With --check it writes nothing, and fails if dist is not what src builds.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const home = fileURLToPath(new URL("..", import.meta.url));
const dist = path.join(home, "dist");

async function bundle(): Promise<Map<string, Uint8Array>> {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: home,
    entryPoints: { app: "src/app.tsx", index: "src/index.html", icon: "src/icon.svg" },
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    assetNames: "[name]",
    outdir: dist,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox120", "safari17.5"],
    legalComments: "none",
    banner: { js: "/* Licences of the bundled packages: licenses.txt */" },
    metafile: true,
    write: false,
  });
  const files = new Map(outputFiles.map((file) => [path.basename(file.path), file.contents]));
  return files.set("licenses.txt", Buffer.from(await licences(Object.keys(metafile.inputs))));
}

async function licences(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = await Promise.all([...folders].sort().map((folder) => licenceOf(path.join(home, folder))));
  return ["The tfkube playground includes these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n`);
}

async function licenceOf(folder: string): Promise<string> {
  const read = (file: string) => readFile(path.join(folder, file), "utf8");
  const { name, version } = JSON.parse(await read("package.json")) as { name: string; version: string };
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file.`);
  return `${name} ${version}\n\n${(await read(file)).trim()}\n`;
}

async function staleFiles(files: Map<string, Uint8Array>): Promise<string[]> {
  const committed = await readdir(dist);
  const stale = [...files.keys()].filter((name) => !committed.includes(name));
  for (const name of committed) {
    const built = files.get(name);
    if (!built || !(await readFile(path.join(dist, name))).equals(built)) stale.push(name);
  }
  return stale;
}

const files = await bundle();
if (process.argv.includes("--check")) {
  const stale = await staleFiles(files);
  if (stale.length > 0) {
    console.error(`static/dist is out of date (${stale.join(", ")}). Run \`npm run build\` and commit the result.`);
    process.exitCode = 1;
  }
} else {
  await rm(dist, { recursive: true, force: true });
  await mkdir(dist);
  for (const [name, contents] of files) await writeFile(path.join(dist, name), contents);
}
