// Measures the time from a key to the frame that shows its result, in Chromium on loopback.
import { availableParallelism, cpus, loadavg } from "node:os";
import { newTab, startHarness } from "../test/harness";
import type { Playground } from "../test/playground";

const KEYS = 30;

/** Long enough for the page to start comparing releases, so that some keys meet that work. */
const PAUSES_MS = [150, 300, 600];

const deployments = (count: number) => `resource "kubernetes_deployment_v1" "web" {
  count = ${count}
  metadata {
    name   = "web-\${count.index}"
    labels = { typed = local.typed }
  }
  spec {
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name  = "main"
          image = "nginx:1.27"
          port {
            container_port = 80
          }
        }
      }
    }
  }
}

locals {
  typed = 1
}
`;

/** Runs in the page. It ends once the live object has the number, and that frame is drawn. */
const timeUntilShown = (typed: string) => `window.timing = new Promise((resolve) => {
  const stage = document.querySelector(".panel[data-stage=live] .code").shadowRoot;
  addEventListener("keydown", (key) => {
    const observer = new MutationObserver(() => {
      if (!stage.textContent.includes('typed: "${typed}"')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - key.timeStamp)));
    });
    observer.observe(stage, { subtree: true, childList: true, characterData: true });
  }, { once: true, capture: true });
}); undefined`;

async function measure(app: Playground, count: number): Promise<number[]> {
  await app.open(deployments(count));
  await app.tab("Live object");
  await app.goToEndOf("typed = 1");
  const times = [];
  for (let i = 0; i < KEYS; i++) {
    const adds = i % 2 === 0;
    await app.page.evaluate(timeUntilShown(adds ? "12" : "1"));
    await app.page.keyboard.press(adds ? "2" : "Backspace");
    times.push(await app.page.evaluate<number>("timing"));
    await app.page.waitForTimeout(PAUSES_MS[i % PAUSES_MS.length] ?? 0);
  }
  return times.sort((a, b) => a - b);
}

const harness = await startHarness();
try {
  console.log(`${availableParallelism()} cores, ${cpus()[0]?.model ?? ""}, load ${loadavg()[0]?.toFixed(1) ?? ""}`);
  for (const count of [1, 4, 40, 400]) {
    const app = await newTab(harness);
    const times = await measure(app, count);
    const at = (share: number) => `${Math.round(times[Math.ceil(share * KEYS) - 1] ?? NaN)} ms`;
    console.log(
      `${String(count).padStart(4)} deployments: median ${at(0.5)}, 90th percentile ${at(0.9)}, slowest ${at(1)}`,
    );
    await app.page.context().close();
  }
} finally {
  await harness.stop();
}
