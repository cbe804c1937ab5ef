import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { type Playground, shows } from "../playground";
import { CLEAN, configMap, HALF_CPU, POD } from "./fixtures";
import { scenario } from "./scenario";

const scratch = mkdtempSync(path.join(tmpdir(), "tfkube-files-"));
after(() => rmSync(scratch, { recursive: true }));

function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(path.join(scratch, "project-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

async function addFile(app: Playground, name: string, text: string): Promise<void> {
  await app.click("Add files");
  await app.page.getByLabel("File name").fill(name);
  await app.page.keyboard.press("Enter");
  await app.paste(text);
}

scenario("tfvars and cluster objects are further files", async (app) => {
  await app.open(`variable "image" {}\n${POD.replace('"nginx:1.27"', "var.image")}`);
  await addFile(app, "terraform.tfvars", 'image = "redis:7"');
  await shows(app.linesOf("live"), /image: redis:7/);
  const limits =
    "{apiVersion: v1, kind: LimitRange, metadata: {name: l, namespace: default}, spec: {limits: [{type: Container, default: {cpu: 300m}}]}}";
  await addFile(app, "cluster.yaml", `---\n${limits}`);
  await shows(app.stage("live").locator("[data-origin=admission]"), /cpu: 300m/);
});

scenario("a file can be renamed and deleted, and the deletion undone", async (app) => {
  await app.open({ files: { "main.tf": configMap("a"), "b.tf": "# mine" } });
  await app.tab("b.tf");
  await app.click("Rename file");
  await app.page.getByLabel("File name").fill("main.tf");
  await app.click("Rename");
  await shows(app.page.getByRole("alert"), "main.tf exists already.");
  await app.page.getByLabel("File name").fill("c.tf");
  await app.click("Rename");
  await app.click("Delete file");
  await app.hasFiles(["main.tf"]);
  await app.click("Undo");
  await app.tab("c.tf");
  await app.holds("# mine");
});

scenario("a dropped folder opens as it was saved, without what is not configuration", async (app) => {
  const onWindows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const folder = folderOf({
    "main.tf": onWindows('module "limits" {\n  source = "./limits"\n}\n'),
    "limits/main.tf": onWindows(HALF_CPU),
    ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/kubernetes" {\n  version = "2.30.0"\n}\n',
    ".terraform/modules/other/main.tf": "not even HCL",
    "terraform.tfstate": '{"password": "hunter2"}',
    "logo.png": Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0),
  });
  await app.visit();
  await app.drop([folder]);
  await app.hasFiles([".terraform.lock.hcl", "limits/main.tf", "main.tf"]);
  await shows(app.notice, /^Opened 3 files\. Left out: (?=.*\.terraform\b)(?=.*terraform\.tfstate)(?=.*logo\.png)/);
  await shows(app.picker("Provider").locator("option:checked"), "2.30.0 (auto)");
  await app.click("Apply fix");
  await app.holds(HALF_CPU.replace('"0.5"', '"500m"'));
  await shows(app.verdict, CLEAN);
});

scenario("a repository with several roots asks which to plan", async (app) => {
  const root = (name: string) => `module "app" {\n  source = "../../modules/app"\n  text = "${name}"\n}\n`;
  const folder = folderOf({
    "envs/dev/main.tf": root("from dev"),
    "envs/prod/main.tf": root("from prod"),
    "modules/app/main.tf": `variable "text" {}\n${configMap("a", "var.text")}`,
  });
  await app.visit();
  await app.click("Add files");
  await app.page.getByLabel("Open a folder").setInputFiles(folder);
  await shows(app.linesOf("live"), /greeting: from dev/);
  await app.picker("Root module").selectOption("envs/prod");
  await shows(app.linesOf("live"), /greeting: from prod/);
});

scenario("dropped files join the user's work, and a replacement can be undone", async (app) => {
  const folder = folderOf({ "main.tf": configMap("dropped"), "more.tf": configMap("more") });
  await app.visit();
  await app.paste(configMap("typed"));
  await app.drop([path.join(folder, "main.tf"), path.join(folder, "more.tf")]);
  await shows(app.notice, "Added 2 files, replacing main.tf.");
  await app.holds(configMap("dropped"));
  await app.click("Undo");
  await app.holds(configMap("typed"));
  await app.hasFiles(["main.tf"]);
});

scenario("two dropped folders make a before and an after, on the release that was picked", async (app) => {
  await app.visit();
  await app.click("New");
  await app.picker("Provider").selectOption("2.30.0");
  await app.drop([folderOf({ "old.tf": configMap("a") })]);
  await shows(app.verdict, CLEAN);
  await app.page.getByRole("switch").check();
  await app.drop([folderOf({ "new.tf": configMap("a", '"goodbye"') })]);
  await app.hasFiles(["new.tf"]);
  await shows(app.page.getByRole("status"), /Applies cleanly.*1 to change/);
  assert.equal(await app.picker("Provider before").inputValue(), "2.30.0");
});

scenario("a file in UTF-16 is refused by name, and changes nothing", async (app) => {
  await app.open(configMap("a"));
  await app.drop([folderOf({ "main.tf": Buffer.from(`\ufeff${POD}`, "utf16le") })]);
  await shows(app.notice, /main\.tf is not UTF-8 text/);
  await app.holds(configMap("a"));
  assert.equal(await app.page.locator(".drop-zone").count(), 0);
});
