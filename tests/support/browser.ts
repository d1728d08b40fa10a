// Real Chromium, on the pages of a host on this machine.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
const PATIENCE = Number(Deno.env.get("PATIENCE") ?? 60_000);

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Without `webGl`, xterm.js draws with elements, whose text a test can read. */
export async function openChromium({ webGl = false, flags = [] } = {}) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, "chromium")).find(
      existsSync,
    ),
    args: [...FLAGS, ...flags, ...webGl ? [] : ["--disable-gpu", "--disable-3d-apis"]],
  });
}

/** A new browser profile with one page open. `received` is all that its sockets were sent. */
export async function openTab(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 700 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const tab = {
    page,
    received: [],
    sent: [],
    requests: [],
    errors: [],
    text: async () =>
      (await page.locator(".xterm-rows > div").allTextContents()).join("\n").replaceAll("\xa0", " "),
    async waitFor(wanted) {
      for (const deadline = Date.now() + PATIENCE;; await page.waitForTimeout(40)) {
        const text = await tab.text();
        if (typeof wanted === "string" ? text.includes(wanted) : wanted.test(text)) return text;
        if (Date.now() > deadline) {
          throw new Error(`${wanted} never came:\n${text}\n${tab.errors.join("\n")}`);
        }
      }
    },
    /** Taps the cell where some text starts, or one that is some columns and rows from there. */
    async tap(text, [right, down] = [0, 0]) {
      const lines = (await tab.waitFor(text)).split("\n");
      const row = lines.findIndex((line) => line.includes(text));
      const { x, y, width, height } = await page.locator(".xterm-screen").boundingBox();
      const { size } = tab.sent.filter((sent) => typeof sent === "string").map((sent) => JSON.parse(sent))
        .findLast(({ size }) => size);
      await page.touchscreen.tap(
        x + (lines[row].indexOf(text) + right + 0.5) * width / size.width,
        y + (row + down + 0.5) * height / size.height,
      );
    },
    [Symbol.asyncDispose]: () => context.close(),
  };
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => tab.received.push(payload));
    socket.on("framesent", ({ payload }) => tab.sent.push(payload));
  });
  page.on("request", (request) => tab.requests.push(request.url()));
  page.on("pageerror", (error) => tab.errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && tab.errors.push(message.text()));
  await page.goto(url);
  return tab;
}
