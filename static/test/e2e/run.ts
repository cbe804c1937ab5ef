// One process runs every scenario, so that they share one server and one browser.
import "./first-visit";
import "./typing";
import "./stages";
import "./versions";
import "./fixes";
import "./files";
import "./keeping";
import "./access";
import "./safety";
