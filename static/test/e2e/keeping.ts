import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { decodeLink } from "../../src/workspace/link";
import { PINNED_LINK } from "../pinned-link";
import { listsLines, Playground, shows } from "../playground";
import { CLEAN, configMap } from "./fixtures";
import { scenario } from "./scenario";

const anotherTab = async (app: Playground) => new Playground(await app.page.context().newPage(), app.url);

async function hasDrafts(app: Playground, titles: string[]): Promise<void> {
  await app.click("Drafts");
  await listsLines(app.page.locator(".drafts strong"), titles);
}

scenario("a share link holds the input and its versions, and reaches no server", async (app) => {
  await app.open(configMap("shared"));
  await app.click("Share");
  await app.click("Copy link");
  await app.button("Copied").waitFor();
  const link = new URL(await app.clipboard());
  assert.equal(link.origin + link.pathname + link.search, app.url);
  const { providerVersion, kubernetesVersion } = await decodeLink(link.hash.slice(1));
  assert.match(`${providerVersion} ${kubernetesVersion}`, /^[\d.]+ [\d.]+$/);

  const other = await anotherTab(app);
  const sent: string[] = [];
  other.page.on("request", (request) => sent.push(JSON.stringify([request.url(), request.headers()])));
  await other.visit(link.hash.slice(1));
  await other.holds(configMap("shared"));
  assert.ok(sent.length > 0 && !sent.join().includes(link.hash.slice(1)));
});

scenario("a link of format 1 opens whole", async (app) => {
  await app.visit(PINNED_LINK);
  await app.hasFiles(["envs/prod/main.tf", "cluster.yaml"]);
  const pickers = ["Provider before", "Provider after", "Kubernetes", "Root module"];
  const picked = await Promise.all(pickers.map((label) => app.picker(label).inputValue()));
  assert.deepEqual(picked, ["2.12.1", "2.13.1", "1.24.3", "envs/prod"]);
  await app.tab("Plan");
  await shows(app.linesOf("plan"), /"before" -> "after"/);
});

scenario("a damaged or oversized link says so, and leaves the work alone", async (app) => {
  await app.visit();
  await app.paste(configMap("mine"));
  await app.visit(PINNED_LINK.slice(0, -40));
  await shows(app.notice, /link is damaged/);
  await app.visit(`v1.${deflateSync(" ".repeat(20 << 20)).toString("base64url")}`);
  await shows(app.notice, /too large to open/);
  await app.holds(configMap("mine"));
});

scenario("a reload loses nothing, even right after a key", async (app) => {
  await app.visit(PINNED_LINK);
  await app.picker("Kubernetes").selectOption("1.30.3");
  await app.paste(configMap("edited"));
  await app.page.reload();
  await app.holds(configMap("edited"));
  await app.hasFiles(["envs/prod/main.tf", "cluster.yaml"]);
  assert.equal(await app.picker("Kubernetes").inputValue(), "1.30.3");
  await app.page.getByRole("radio", { name: "Before" }).click();
  await app.holds(/name = "before"/);
});

scenario("an example or a link keeps the user's work, and leads back to it", async (app) => {
  await app.visit();
  await app.paste(configMap("mine"));
  await app.openExample(1);
  await shows(app.notice, /earlier work is kept/);
  await app.click("Go back");
  await app.holds(configMap("mine"));

  await app.page.goto("about:blank");
  await app.visit(PINNED_LINK);
  await app.paste(configMap("theirs"));
  await hasDrafts(app, ["kubernetes_config_map.theirs", "kubernetes_config_map.mine"]);
  await app.page.getByRole("button", { name: /^kubernetes_config_map.mine/ }).click();
  await app.holds(configMap("mine"));
});

scenario("a new tab goes on with the newest draft, and two tabs keep both versions", async (app) => {
  await app.visit();
  await app.paste(configMap("start"));
  await hasDrafts(app, ["kubernetes_config_map.start"]);
  await app.click("Close");
  const other = await anotherTab(app);
  await other.visit();
  await other.holds(configMap("start"));
  await other.paste(configMap("second"));
  await hasDrafts(other, ["kubernetes_config_map.second"]);
  await app.page.bringToFront();
  await app.paste(configMap("first"));
  await hasDrafts(app, ["kubernetes_config_map.first", "kubernetes_config_map.second"]);

  await app.click("Delete kubernetes_config_map.second");
  await app.click("Close");
  await hasDrafts(app, ["kubernetes_config_map.first"]);
});

scenario("with storage blocked the page works, and says that it cannot save", async (app) => {
  await app.page.addInitScript(`for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
  }`);
  await app.visit();
  await app.paste(configMap("mine"));
  await shows(app.notice, /not saved/);
  await app.picker("Provider").selectOption("");
  await shows(app.verdict, CLEAN);
  await app.openExample(1);
  await shows(app.notice, /could not be saved/);
  await app.click("Go back");
  await app.holds(configMap("mine"));
});
