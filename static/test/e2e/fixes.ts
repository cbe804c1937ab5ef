import assert from "node:assert/strict";
import { shows } from "../playground";
import { CLEAN, HALF_CPU } from "./fixtures";
import { scenario } from "./scenario";

scenario("a fix edits the text, and can be undone by button or by key", async (app) => {
  await app.open(HALF_CPU);
  await app.click("Apply fix");
  await app.holds(HALF_CPU.replace('"0.5"', '"500m"'));
  await shows(app.verdict, CLEAN);
  await app.click("Undo");
  await app.holds(HALF_CPU);
  await shows(app.verdict, "Updated on every apply");

  await app.click("Apply fix");
  await shows(app.verdict, CLEAN);
  await app.editor.getByRole("textbox").press("ControlOrMeta+z");
  await app.holds(HALF_CPU);
  await shows(app.verdict, "Updated on every apply");
});

scenario("a fix may lie in a file that is not shown", async (app) => {
  await app.open({
    files: { "env/main.tf": 'module "m" {\n  source = "../m"\n}\n', "m/main.tf": HALF_CPU },
    path: "env",
  });
  await app.tab("env/main.tf");
  await app.click("Apply fix");
  await app.holds(HALF_CPU.replace('"0.5"', '"500m"'));
  await shows(app.verdict, CLEAN);
});

scenario("a fix may be another release", async (app) => {
  await app.visit();
  await app.click("Apply fix");
  await shows(app.verdict, CLEAN);
  assert.equal(await app.picker("Provider").inputValue(), "2.0.1");
  await app.click("Undo");
  await shows(app.verdict, "Replaced on every apply");
});

scenario("an error may have a fix too", async (app) => {
  const quota = (cpu: string) => `resource "kubernetes_manifest" "quota" {
  manifest = {
    apiVersion = "v1"
    kind       = "ResourceQuota"
    metadata   = { name = "quota", namespace = "default" }
    spec       = { hard = { cpu = "${cpu}" } }
  }
}
`;
  await app.open(quota("0.5"));
  await shows(app.verdict, /inconsistent result/);
  await app.click("Apply fix");
  await app.holds(quota("500m"));
  await shows(app.verdict, CLEAN);
});

scenario("a fix for earlier text is not offered", async (app) => {
  await app.open(HALF_CPU);
  await app.button("Apply fix").waitFor();
  await app.page.route("**/plan", () => undefined);
  await app.paste(`# Every offset moves.\n${HALF_CPU}`);
  await app.button("Apply fix").waitFor({ state: "hidden" });
  await shows(app.verdict, "Updated on every apply");
});
