// What a crowd costs a host: draws for spectators, and timers for people who are idle.
import assert from "node:assert/strict";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { ROOT, scratchFolder, ttycade } from "../../support/cli.ts";
import { duelGame } from "../../support/duel.ts";
import { sleep } from "../../support/emulator.ts";
import { openHost } from "./arcade.ts";
import { CODE, hostOf } from "./tables/support.ts";

const WIDTHS = [60, 80, 100];

/** A game that notes what it does for spectators. Its picture moves for `animation` milliseconds after a move. */
function notingGame(calls, animation = 0) {
  return duelGame({
    react({ ui, events, seat, time }) {
      if (seat === undefined) calls.push("react");
      ui.heard.push(...events);
      ui.until = time + animation;
      return animation;
    },
    draw({ ui, seat, canvas, time }) {
      if (seat === undefined) calls.push(canvas.width);
      canvas.text(
        0,
        0,
        `Seat ${seat} on ${canvas.width}: ${ui.heard.join()} ${time < ui.until ? "moving" : "still"}`,
      );
    },
  });
}

async function crowd(host, code, count) {
  const watchers = Array.from(
    { length: count },
    (_, at) => host.visit("fan", `watch ${code}`, { columns: WIDTHS[at % 3] }),
  );
  await Promise.all(watchers.map((watcher, at) => watcher.sees(`on ${WIDTHS[at % 3]}`)));
  return watchers;
}

const allSee = (watchers, text) => Promise.all(watchers.map((watcher) => watcher.sees(text)));

Deno.test("for twelve spectators in three sizes, a game reacts to a move once and draws it three times", async () => {
  const calls = [];
  await using host = await hostOf(notingGame(calls));
  const { ada, bob, code } = await host.pair();
  const watchers = await crowd(host, code, 12);
  calls.length = 0;
  ada.type(" ");
  await Promise.all(watchers.map((watcher, at) => watcher.sees(`on ${WIDTHS[at % 3]}: public 0 still`)));
  assert.deepEqual(calls.splice(0).sort(), [100, 60, 80, "react"]);

  await Promise.all(watchers.filter((_, at) => at % 3 === 0).map((watcher) => watcher.drop()));
  watchers[1].resize(100, 24);
  await watchers[1].sees("on 100: public 0");
  bob.type(" ");
  await allSee(watchers.filter((_, at) => at % 3 > 0), "public 0,public 1 still");
  assert.deepEqual(calls.splice(0).sort(), [100, 80, "react"]);

  await Promise.all(watchers.map((watcher) => watcher.drop()));
  ada.type(" ");
  await bob.sees("701,public 0");
  assert.deepEqual(calls, []);
});

Deno.test("spectators share an animation's frames and see its end, which reduced motion shows at once", async () => {
  const [calls, clock] = [[], new ManualClock()];
  await using host = await hostOf(notingGame(calls, 300), { clock });
  const { ada, code } = await host.pair();
  const watchers = await crowd(host, code, 6);
  const calm = host.visit("fan", `watch ${code} --reduced-motion`, { columns: 70 });
  await calm.sees("on 70");
  ada.type(" ");
  await Promise.all([allSee(watchers, "public 0 moving"), calm.sees("public 0 still")]);
  calls.length = 0;
  for (let passed = 0; passed < 600; passed += 20, await sleep(1)) clock.pass(20);
  await allSee(watchers, "public 0 still");
  const frames = calls.filter((width) => width === 80).length;
  assert.ok(frames >= 2 && frames <= 11, `${frames} frames`);
  assert.ok(!calls.includes(70));
  const closing = host.close();
  for (let count = 0; count < 5; count++, await sleep(10)) clock.pass(1000);
  await closing;
});

Deno.test("people who are idle in turn-based games have no timers", async () => {
  const clock = new ManualClock();
  await using host = await hostOf(duelGame(), { clock });
  async function timersWith(names) {
    const people = names.map((name) => host.visit(name, "toy --players you,you"));
    await allSee(people, /\w/);
    for (let count = 0; count < 5; count++, await sleep(10)) clock.pass(1000);
    everyone.push(...people);
    return clock.timers.size;
  }
  const everyone = [];
  const few = await timersWith(["Ada"]);
  assert.equal(await timersWith(["Bob", "Cy", "Di", "Ed"]), few);
  assert.equal(host.host.clients.size, 5);
  await Promise.all(everyone.map((person) => person.drop()));
});

Deno.test("spectators in different windows follow a game that draws in its sandbox", async () => {
  const home = scratchFolder();
  await ttycade(["plugin", "add", `${ROOT}tests/fixtures/plugins/tally`], { home });
  await using host = await openHost({ home });
  const ada = host.open("Ada", "open tally");
  await ada.sees(CODE);
  const [, code] = CODE.exec(ada.text);
  const bob = host.open("Bob", `join ${code}`);
  await bob.sees("Menu");
  const watchers = [...WIDTHS, ...WIDTHS].map((columns) =>
    host.open(undefined, `watch ${code}`, { columns })
  );
  await allSee(watchers, "Watching");
  ada.type(" ");
  await Promise.all(watchers.map((watcher, at) => watcher.sees(`move 1: 7. ${WIDTHS[at % 3]} wide`)));
});
