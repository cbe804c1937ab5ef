import assert from "node:assert/strict";
import { listsLines, shows } from "../playground";
import { CLEAN, POD } from "./fixtures";
import { scenario } from "./scenario";

scenario("a first visit explains a fault: the verdict, the chain, then the stages", async (app) => {
  await app.visit();
  await shows(app.verdict, "Replaced on every apply");
  await listsLines(app.report.locator(".chain b"), ["Configured", "Sent", "Server", "Read back", "Planned"]);
  await shows(app.report.locator(".chain"), /ServiceAccount admission plugin/);
  await listsLines(app.page.locator(".stages h3 b"), ["Plan"]);
  await shows(app.stage("plan").locator(".cm-line:has(.flag)"), /- volume_mount \{/);
  await app.click("Details");
  await app.report.waitFor({ state: "hidden" });
});

scenario("the gallery opens on the five founding faults, and every example has an answer", async (app) => {
  await app.visit();
  await app.click("Examples");
  const examples = await app.page.getByRole("dialog").getByRole("listitem").count();
  await app.page.keyboard.press("Escape");
  const verdicts = [];
  for (let i = 0; i < examples; i++) {
    await app.openExample(i);
    verdicts.push(await app.verdict.textContent());
    assert.notEqual(await app.page.locator(".verdict").getAttribute("data-outcome"), "incomplete", `example ${i}`);
  }
  assert.deepEqual(verdicts.slice(0, 5), [
    "Replaced on every apply",
    "Updated on every apply",
    "Replaced by the provider upgrade",
    "Replaced by the provider upgrade",
    "Edit silently ignored",
  ]);
});

scenario("a newcomer pastes a resource of their own", async (app) => {
  await app.visit();
  await app.click("Paste your own");
  await shows(app.page.locator(".welcome h2"), /Paste the resource/);
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), POD);
  await app.page.keyboard.press("ControlOrMeta+v");
  await shows(app.verdict, CLEAN);
  await shows(app.picker("Provider").locator("option:checked"), /^[\d.]+ \(auto\)$/);
  await shows(app.linesOf("live"), /kind: Pod/);
});

scenario("a fragment gives unknowns with a note, and no error", async (app) => {
  await app.open(POD.replace('"nginx:1.27"', "var.image").replace('name = "web"', "name = kubernetes_service.web.id"));
  await shows(app.verdict, "No findings in what could be predicted");
  await shows(app.report, /var\.image/);
  await app.tab("Manifest");
  await shows(app.linesOf("manifest"), /image: "\(unknown: var\.image\)"/);
  assert.equal(await app.editor.locator(".cm-lintRange-error").count(), 0);
  await shows(app.editor.locator(".cm-lintRange-info"), /var\.image/);
});
