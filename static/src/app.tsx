import { render } from "preact";
import { examples, loadCatalog } from "./state/catalog";
import { startSeekingFixes } from "./state/fixes";
import { openExample, openLink } from "./state/opening";
import { startPredicting } from "./state/prediction";
import { restore, startSaving } from "./state/saving";
import { startStaging } from "./state/staging";
import { startSurveying } from "./state/survey";
import { restoreTheme } from "./state/theme";
import "./styles/index.css";
import { Page } from "./ui/page";

restoreTheme();
const catalog = loadCatalog();
// A link is opened over the restored work, so that the page can lead back to that.
if (!restore() && location.hash === "") {
  await catalog;
  if (examples.value[0]) openExample(examples.value[0]);
}
await openLink();
addEventListener("hashchange", () => void openLink());

startSaving();
startPredicting();
startStaging();
startSeekingFixes();
startSurveying();
render(<Page />, document.body);
