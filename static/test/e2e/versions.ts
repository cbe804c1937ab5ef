import assert from "node:assert/strict";
import { listsLines, shows, until } from "../playground";
import { CLEAN, configMap, POD } from "./fixtures";
import { scenario } from "./scenario";

scenario("the pickers choose the provider and Kubernetes", async (app) => {
  await app.visit();
  await app.picker("Kubernetes").selectOption("1.22.4");
  await shows(app.linesOf("plan"), /kube-api-access/);
  await app.picker("Provider").selectOption("2.38.0");
  await shows(app.verdict, CLEAN);
});

scenario("the strip shows every release by outcome, and selects one", async (app) => {
  await app.visit();
  const strip = app.page.getByRole("radiogroup", { name: "Provider releases" });
  await shows(app.page.locator(".captions li"), /^Replaced on every apply 1\.11\.0–1\.13\.3\nClean 2\.0\.1–[\d.]+$/);
  assert.equal(await strip.getByRole("radio").count(), (await app.picker("Provider").locator("option").count()) - 1);

  await strip.getByRole("radio", { name: "2.0.1: Clean" }).click();
  await shows(app.verdict, CLEAN);
  assert.equal(await app.picker("Provider").inputValue(), "2.0.1");
  await app.page.keyboard.press("ArrowLeft");
  await shows(app.verdict, "Replaced on every apply");
  assert.equal(
    await strip.getByRole("radio", { checked: true }).getAttribute("aria-label"),
    "1.13.3: Replaced on every apply",
  );
});

scenario("before/after plans an edit", async (app) => {
  await app.open(configMap("a"));
  await app.page.getByRole("switch", { name: "Before/after" }).check();
  await app.paste(configMap("a", '"goodbye"'));
  await shows(app.verdict, "Applies cleanly, as planned");
  await shows(app.editor.locator(".cm-deletedChunk"), /greeting = "hello"/);
  await app.tab("Plan");
  await shows(app.linesOf("plan"), /"greeting" = "hello" -> "goodbye"/);

  await app.page.getByRole("radio", { name: "Before" }).click();
  await app.holds(configMap("a"));
  await app.paste(configMap("a", "upper()"));
  await listsLines(app.report.locator(".place"), ["main.tf:6 (before)"]);
  await until(() => app.editor.locator(".cm-lint-marker-error").count(), 1);

  await app.page.getByRole("switch").uncheck();
  await shows(app.verdict, CLEAN);
  await app.click("Undo");
  await listsLines(app.report.locator(".place"), ["main.tf:6 (before)"]);
});

scenario("before/after plans an upgrade", async (app) => {
  await app.visit();
  await app.openExample(3);
  assert.equal(await app.picker("Provider before").inputValue(), "1.12.0");
  await shows(app.verdict, "Replaced by the provider upgrade");
  await app.picker("Provider after").selectOption("1.12.0");
  await shows(app.verdict, CLEAN);
});

scenario("a version that is not recorded stays picked, with a note", async (app) => {
  await app.open({ files: { "main.tf": POD }, provider_version: "2.1.0" });
  assert.equal(await app.picker("Provider").inputValue(), "2.1.0");
  await shows(app.report, /no recorded behaviour/);
});
