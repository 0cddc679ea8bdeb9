import { isAbsolute } from "node:path";
import { chromium } from "playwright-core";
import { which } from "./tools.mjs";

export function launchBrowser() {
  const program = process.env.CHROMIUM || "chromium";
  return chromium.launch({
    executablePath: isAbsolute(program) ? program : which(program),
    args: [
      "--disable-gpu",
      "--disable-lcd-text",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}
