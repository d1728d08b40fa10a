// Real Chromium at a real host.
import assert from "node:assert/strict";
import { writePlugin } from "../core/catalog/plugin_fixture.ts";
import { succeeds } from "../core/cli/support.ts";
import { openChromium, openTab, PHONE } from "../support/browser.ts";
import { scratchFolder } from "../support/cli.ts";
import { createEmulator, feed, linesOf } from "../support/emulator.ts";
import { lacksSsh, newPerson, startHost, until } from "../support/host.ts";
import { lacks } from "../support/programs.ts";
import { soakTest } from "../support/soak.ts";

const WITH_CHROMIUM = { ignore: lacks("chromium"), sanitizeOps: false, sanitizeResources: false };
const WITH_SSH_TOO = { ...WITH_CHROMIUM, ignore: WITH_CHROMIUM.ignore || lacksSsh() };

const urlOf = (host, path = "/") => `http://127.0.0.1:${host.ports.http}${path}`;
const button = ({ page }, name) => page.getByRole("button", { name, exact: true });
const stateIs = ({ page }, state) => page.locator(`#state.${state}`).waitFor();

Deno.test("on a phone a game is played to its end by touch, across a reload", WITH_CHROMIUM, async () => {
  await using host = await startHost(["--name", "Club <i>"]);
  await using browser = await openChromium();
  await using tab = await openTab(browser, urlOf(host), PHONE);
  const { page } = tab;
  await tab.waitFor("Peg Solitaire");
  assert.equal(await page.title(), "Club <i>");
  assert.equal(await page.getByRole("status").textContent(), "Connected");
  const look = await page.locator(".xterm-rows").evaluate((rows) => ({
    fonts: [...document.fonts].map(({ status }) => status),
    size: getComputedStyle(rows).fontSize,
    overflows: document.documentElement.scrollWidth > innerWidth ||
      rows.getBoundingClientRect().right > innerWidth,
  }));
  assert.deepEqual(look, { fonts: ["loaded"], size: "14px", overflows: false });

  while (!(await tab.text()).includes("▸ Peg Solitaire")) {
    const [chosen] = /▸ \S+/.exec(await tab.text());
    await button(tab, "down").tap();
    await until("the next game", async () => !(await tab.text()).includes(chosen));
  }
  await button(tab, "OK").tap();
  await tab.waitFor("32 pegs left");
  assert.equal(await page.title(), "Peg Solitaire · Club <i>");

  async function tapHole([letter, digit]) {
    const LETTERS = /a +b +c +d +e +f +g/;
    const lines = (await tab.waitFor(LETTERS)).split("\n");
    const rowOf = (pattern) => lines.findIndex((line) => pattern.test(line));
    const [letters] = LETTERS.exec(lines[rowOf(LETTERS)]);
    await tab.tap(letters, [letters.indexOf(letter), rowOf(new RegExp(`^ *${digit} `)) - rowOf(LETTERS)]);
  }
  // The shortest game: six jumps leave no other.
  for (const [at, jump] of ["d2 d4", "d5 d3", "b4 d4", "e4 c4", "g4 e4", "d7 d5"].entries()) {
    for (const hole of jump.split(" ")) await tapHole(hole);
    if (at < 5) await tab.waitFor(`${31 - at} pegs left`);
    if (at !== 2) continue;
    await page.waitForURL(/\/resume\/\w+$/);
    await page.reload();
    await tab.waitFor("Paused");
    await button(tab, "OK").tap();
    await button(tab, "Select").waitFor();
    await tab.waitFor("29 pegs left");
  }
  await tab.waitFor(/Play again|Replay/);
  assert.deepEqual(tab.requests.filter((url) => !url.startsWith(urlOf(host))), []);
  assert.deepEqual(tab.errors, []);
  assert.equal(await page.evaluate(() => document.cookie), "");

  await button(tab, "Line mode").tap();
  const log = page.getByRole("log");
  for (
    const [awaited, typed] of [["Type the name", "<b>x"], ['"<b>x"', "peg-solitaire"], ["32 pegs", "d2-d4"]]
  ) {
    await log.getByText(awaited).first().waitFor();
    if (typed === "peg-solitaire") await stateIs(tab, "ended");
    await page.getByLabel("Your answer").fill(typed);
    await button(tab, "Send").tap();
  }
  await log.getByText("31 pegs").first().waitFor();
  assert.equal(await log.locator("b").count(), 0);
});

/** Whether the three rows beside a name have a pip, which is half a block in a row of whole ones. */
function showsDie(picture, name) {
  const lines = picture.split("\n");
  const row = lines.findIndex((line) => new RegExp(`│[ ▶]+${name} `).test(line));
  // Further right there is the bid, which is drawn as a die too.
  return row > 0 && lines.slice(row - 1, row + 2).some((line) => /│.{20,30}█[▀▄]█/.test(line));
}

/** Each picture that some output drew. */
async function picturesOf(output, { width, height }) {
  const emulator = createEmulator(width, height);
  const pictures = [];
  // Before every move of the cursor, so that nothing can be drawn and then covered unseen.
  // deno-lint-ignore no-control-regex
  for (const piece of output.split(/(?=\x1b\[[\d;]*[A-H])/)) {
    await feed(emulator, piece);
    pictures.push(linesOf(emulator).join("\n"));
  }
  return pictures;
}

soakTest(
  "ssh, a browser and a spectator share a table, and see no dice but their own",
  WITH_SSH_TOO,
  async () => {
    const [columns, rows] = [76, 15];
    await using host = await startHost();
    await using browser = await openChromium();
    const ada = newPerson("ada");
    await using opener = host.open(ada, "open liars-dice --dice 1", { columns, rows });
    await opener.sees("/join/");
    const [path, code] = /\/join\/(\w+)/.exec(opener.text);
    await using watcher = host.open(newPerson("cy"), `watch ${code}`, { columns, rows });
    await watcher.sees(code);
    const options = {
      viewport: { width: 640, height: 290 },
      permissions: ["clipboard-read", "clipboard-write"],
    };
    await using tab = await openTab(browser, urlOf(host, path), options);
    await opener.sees("You open the bidding");
    await until("its own die", async () => showsDie(await tab.text(), "player"));

    await tab.page.getByRole("button", { name: `Copy the link to table ${code}` }).click();
    await tab.page.getByText("Copied").waitFor();
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), urlOf(host, path));
    await tab.page.reload();
    await until("its own die", async () => showsDie(await tab.text(), "player"));
    opener.send("enter");
    await Promise.all([tab.waitFor(/ada bids/), watcher.sees(/ada bids/)]);

    const [texts, bytes] = [true, false].map((text) =>
      tab.received.filter((each) => (typeof each === "string") === text)
    );
    const sights = [
      [opener.output, { width: columns, height: rows }, ["ada"]],
      [watcher.output, { width: columns, height: rows }, []],
      [bytes.join(""), JSON.parse(tab.sent[0]).size, ["player"]],
    ];
    for (const [output, size, own] of sights) {
      const pictures = await picturesOf(output, size);
      const shown = (name) => pictures.some((picture) => showsDie(picture, name));
      assert.deepEqual(["ada", "player"].filter(shown), own);
    }
    const fields = texts.flatMap((text) => Object.keys(JSON.parse(text).scene ?? {}));
    assert.deepEqual([...new Set(fields)].sort(), ["command", "keys", "minSize", "table", "title", "typing"]);

    await tab.page.keyboard.press("c");
    await watcher.until("both dice", () => showsDie(watcher.text, "ada") && showsDie(watcher.text, "player"));
    await Promise.all([opener.sees("Your rating"), tab.waitFor("Your rating")]);
    const ratings = await host.json(ada, "ratings liars-dice");
    assert.deepEqual(ratings.map(({ name, games }) => [name, games]).sort(), [["ada", 1], ["player", 1]]);

    // Keys that come with the results are ignored, so each is pressed until it takes.
    await until("the rematch", async () => {
      if (!opener.text.includes("Your rating")) return true;
      opener.send("r");
      await tab.page.keyboard.press("r");
      await tab.page.waitForTimeout(500);
    });
    await Promise.all([
      opener.sees(/player [█ ]+\?/),
      tab.waitFor(/ada [█ ]+\?/),
      watcher.sees(/ada [█ ]+\?/),
    ]);
    assert.deepEqual(tab.errors, []);
  },
);

soakTest(
  "a page outlasts its host's restart, and follows the window and the theme",
  WITH_CHROMIUM,
  async () => {
    await using host = await startHost();
    await using browser = await openChromium();
    await using tab = await openTab(browser, urlOf(host, "/play/zombie-dice"), { colorScheme: "dark" });
    const { page } = tab;
    await tab.waitFor("Roll");
    await page.keyboard.press("Enter");
    await page.waitForURL(/\/resume\/\w+$/);
    const address = page.url();

    await host.stop();
    await stateIs(tab, "reconnecting");
    await using _again = await startHost(["--http", String(host.ports.http)], { home: host.home });
    await tab.waitFor("Paused");
    assert.equal(page.url(), address);

    const lightAccent = "11;104;184";
    assert.ok(!tab.received.join("").includes(lightAccent));
    await page.emulateMedia({ colorScheme: "light" });
    await until("light colours", () => tab.received.join("").includes(lightAccent));
    await page.setViewportSize({ width: 400, height: 400 });
    await tab.waitFor(/^.{1,22}Paused/m);
  },
);

soakTest("a page reports the release of a key and of a touch key", WITH_CHROMIUM, async () => {
  const home = scratchFolder();
  const game = `export default {
    start: () => ({ moves: [] }),
    apply({ state, move }) { state.moves.push(move); },
    status: () => ({ score: 0 }),
    input: ({ input }) => ({ action: "down", release: "up" })[input.type],
    draw({ state, canvas }) { canvas.text(0, 0, "Keys [" + state.moves + "]"); },
  };`;
  const actions = { thrust: { label: "<b>Thrust", keys: ["x"], held: true } };
  await succeeds(["plugin", "add", writePlugin(`${home}/tap`, { actions }, { "mod.ts": game })], { home });
  await using host = await startHost([], { home });
  await using browser = await openChromium();
  await using tab = await openTab(browser, urlOf(host, "/play/tap"), PHONE);
  await tab.waitFor("Keys []");
  await tab.page.keyboard.down("x");
  // Longer than a terminal without releases would take a key to be held.
  await tab.page.waitForTimeout(1200);
  await tab.waitFor("Keys [down]");
  await tab.page.keyboard.up("x");
  await tab.waitFor("Keys [down,up]");
  await button(tab, "<b>Thrust").tap();
  await tab.waitFor("Keys [down,up,down,up]");
});

soakTest("with --allow a browser gets in by a link code", WITH_SSH_TOO, async () => {
  const ada = newPerson("ada");
  await using host = await startHost(["--allow", `${ada.key}.pub`]);
  await using browser = await openChromium();
  await using tab = await openTab(browser, urlOf(host));
  const enter = async (code) => {
    await tab.page.getByLabel("link code").fill(code);
    await button(tab, "Link this browser").click();
  };
  await enter("WRONG");
  await tab.page.getByText("That link code is wrong").waitFor();
  await enter((await host.json(ada, "link")).code);
  await tab.waitFor("Peg Solitaire");
  await until("the log", () => host.events.filter(({ event }) => event === "connected").length === 2);
  assert.equal(host.events.findLast(({ event }) => event === "connected").player, "ada");
});

soakTest(
  "WebGL draws the page, unless the browser only pretends to have a dense screen",
  WITH_CHROMIUM,
  async () => {
    await using host = await startHost();
    await using browser = await openChromium({ webGl: true, flags: ["--enable-unsafe-swiftshader"] });
    await using usual = await openTab(browser, urlOf(host), PHONE);
    await using emulated = await openTab(browser, urlOf(host), { ...PHONE, deviceScaleFactor: 3 });
    await emulated.waitFor("Peg Solitaire");
    await stateIs(usual, "connected");
    assert.equal(await usual.page.locator(".xterm-rows").count(), 0);
    assert.deepEqual([usual.errors, emulated.errors], [[], []]);
  },
);
