// Takes the picture for the README.
import { fileURLToPath } from "node:url";
import { newTab, startHarness } from "../test/harness";

const harness = await startHarness();
try {
  const app = await newTab(harness, { viewport: { width: 1400, height: 860 }, deviceScaleFactor: 1.5 });
  await app.visit();
  await app.button("Apply fix").waitFor();
  await app.page.locator(".captions li").first().waitFor();
  await app.tab("Live object");
  await app.line(app.editor, "mount_path").hover();
  await app.stage("live").locator(".lit").waitFor();
  await app.page.screenshot({
    path: fileURLToPath(new URL("../../docs/playground.png", import.meta.url)),
    animations: "disabled",
  });
} finally {
  await harness.stop();
}
