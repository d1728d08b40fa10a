// A deliberately faulty plugin for each check.
import assert from "node:assert/strict";
import { detailOf } from "../../../../core/authoring/check/check.ts";
import { checkManifest } from "../../../../core/authoring/check/manifest_check.ts";
import { checkPlugin } from "../../../../core/authoring/check/mod.ts";
import { checkOutside } from "../../../../core/authoring/check/outside_check.ts";
import * as play from "../../../../core/authoring/check/play_checks.ts";
import { checkDeterminism, checkJsonCopy } from "../../../../core/authoring/check/replay_checks.ts";
import { checkSpeed } from "../../../../core/authoring/check/speed_check.ts";
import { loadRemoteGame } from "../../../../core/sandbox/host/remote_game.ts";
import { counterWith, startSlowThread } from "../../sandbox/plugins.ts";

async function assertFails(check, changes, detail) {
  const plugin = counterWith(changes);
  const game = await loadRemoteGame(plugin, { start: changes.start });
  try {
    await assert.rejects(async () => await check({ plugin, game, seed: "fault" }), (error) => {
      assert.match(detailOf(error), detail);
      return true;
    });
  } finally {
    game.unload();
  }
}

/** The counter's `apply`, with more done after each move that it takes. */
function afterMove(code) {
  return `apply(call) { const { state, random } = call; return counter.apply(call) ?? void (${code}); }`;
}

const SEATED = {
  api: 2,
  options: { players: { type: "seats", description: "Who plays", min: 2, max: 2, default: ["Ada", "Bob"] } },
};

const FAULTS = {
  "a crash for the second seat alone": [play.checkRandomInput, {
    manifest: SEATED,
    callbacks: "draw({ seat }) { if (seat === 1) null.x; }",
  }, /draw threw.*\(for seat 1\)/],
  "a crash for the spectator alone": [play.checkRandomInput, {
    manifest: SEATED,
    callbacks: "draw({ seat }) { seat.toFixed(); }",
  }, /draw threw.*\(for a spectator\)/],
  "a picture that needs more than the view": [play.checkRandomInput, {
    manifest: SEATED,
    callbacks: "view: () => ({}), draw({ state }) { state.total.toFixed(); }",
  }, /draw threw.*\(for seat 0\)/],
  "a view that is not plain JSON": [checkJsonCopy, {
    manifest: SEATED,
    callbacks: "view: ({ state, seat }) => ({ ...state, seen: seat === 1 ? new Set() : [] })",
  }, /view.seen is an instance of Set/],
  "an outside protocol that trusts a reply": [checkOutside, {
    manifest: SEATED,
    callbacks: `outside: { ask: () => ({ path: "/move" }), move: ({ reply }) => reply.move }`,
  }, /outside threw.*\(with the reply null\)/],
  "an outside protocol that leaves its URL": [checkOutside, {
    manifest: SEATED,
    callbacks: `outside: { ask() {}, move() {}, start: () => ({ path: "../start" }) }`,
  }, /^outside.start has the path "..\/start"/],
  "a manifest that disagrees with the code": [checkManifest, {
    manifest: { bots: { ghost: "" }, demo: { bot: "shade" }, analyze: {}, assets: ["a.gz"] },
    files: { "a.gz": "not gzip" },
    callbacks: "bots: { secret() {} }",
  }, /"ghost", which.*\n.*"shade", which.*\n.*"secret": describe.*\n.*lacks that.*\n.*"a.gz" cannot be/],
  "default options that do not start": [checkManifest, {
    callbacks: `start: () => sdk.refuse("Never.")`,
  }, /^Never. \(with the default options\)/],
  "a slow frame": [
    checkSpeed,
    { callbacks: "draw() { for (let i = 0; i < 4e6; i++); }" },
    /^draw t(akes|ook)/,
  ],
  "a listed move that is refused": [play.checkRandomInput, {
    callbacks: `due: undefined, moves: () => [{ move: "fly", name: "fly" }]`,
  }, /moves lists "fly", but apply refuses it/],
  "a draw that changes the state": [play.checkPurity, {
    callbacks: "draw({ state }) { if (state.total > 9) state.total++; }",
  }, /^draw changes the state/],
  "a bot that changes the state": [play.checkPurity, {
    callbacks: `bots: { *cheat({ state }) { yield; state.total++; } }`,
  }, /^the bot cheat changes the state/],
  "a refusal that comes too late": [play.checkRefusals, {
    callbacks: "apply(call) { call.state.tries = (call.state.tries ?? 0) + 1; return counter.apply(call); }",
  }, /after changing the state/],
  "a crash on a stranger's move": [play.checkRefusals, {
    callbacks: "apply: (call) => counter.apply({ ...call, move: call.move.trim() })",
  }, /^mod.ts:3: apply threw.*with the move/],
  "rules that count in a variable of the module": [checkDeterminism, {
    before: "let moves = 0;",
    callbacks: afterMove("state.id = moves++"),
  }, /the same seed and moves give a different game/],
  "rules that use Math.sin": [play.checkPortableMaths, {
    callbacks: `${afterMove("state.wave = Math.sin(state.total)")}, draw() { Math.cos(1); }`,
  }, /^mod.ts:3: apply threw: Math.sin differs/],
  "rules that use the locale": [play.checkPortableMaths, {
    callbacks: afterMove(`"a".localeCompare("B")`),
  }, /localeCompare differs/],
  "rules that shuffle by sorting": [play.checkPortableMaths, {
    callbacks: afterMove("[1, 2, 3].sort(() => random.next() - 0.5)"),
  }, /comparator that contradicts itself/],
  "a state with a shared object": [checkJsonCopy, {
    callbacks: afterMove("state.rows = Array(2).fill([0])"),
  }, /state.rows\[0\] and state.rows\[1\] are the same object/],
  "a state with a Set": [checkJsonCopy, {
    callbacks: afterMove("state.seen = { cells: new Set() }"),
  }, /state.seen.cells is an instance of Set/],
  "rules that keep part of the game outside the state": [checkJsonCopy, {
    before: "const moves = new WeakMap();",
    callbacks: afterMove("state.moves = moves.set(state, (moves.get(state) ?? 0) + 1).get(state)"),
  }, /differently from a JSON copy/],
  "a crash at one size": [play.checkSizes, {
    callbacks: "draw({ canvas }) { if (canvas.width === 33 && canvas.height === 7) null.x; }",
  }, /on a canvas of 33x7/],
  "a crash in one look": [play.checkSizes, {
    callbacks: "draw({ look }) { if (look.ascii && look.colors === 16) null.x; }",
  }, /"colors":16,"ascii":true/],
};

for (const [fault, [check, changes, detail]] of Object.entries(FAULTS)) {
  Deno.test(`the kit finds ${fault}`, () => assertFails(check, changes, detail));
}

Deno.test("the kit warns of what api 1 ignores", async () => {
  const seats = "seats: call.state.total > 5 ? [{ score: 1, place: 1 }, { score: 0, place: 2 }] : undefined";
  const status = `status: (call) => ({ ...counter.status(call), ${seats} })`;
  const view = "view: ({ state }) => state";
  for (const [api, callbacks, ignored] of [[1, view, "view"], [1, status, "status.seats"], [2, view]]) {
    const plugin = counterWith({ callbacks, manifest: { ...SEATED, api } });
    const game = await loadRemoteGame(plugin);
    const remark = await checkManifest({ plugin, game, seed: "fault" }).finally(() => game.unload());
    assert.equal(remark, ignored && `Warning: "api": 1 ignores ${ignored}. Set "api": 2 in plugin.json.`);
  }
});

Deno.test("a crash that chance finds comes with a seed that finds it again", async () => {
  const plugin = counterWith({ callbacks: afterMove(`random.chance(0.02) && eval("p" + random.int(1e9))`) });
  const failures = async (options) =>
    (await Array.fromAsync(checkPlugin(plugin, options))).filter(({ passed }) => !passed);
  const found = await failures();
  assert.deepEqual(found.map(({ name }) => name), ["random input does no harm"]);
  assert.match(found[0].detail, /^mod.ts:3: apply threw: '?p\d+'? is not defined/);
  assert.deepEqual(await failures({ seed: found[0].seed }), found);
});

Deno.test("a game that does not load fails at once", async () => {
  const results = await Array.fromAsync(
    checkPlugin(counterWith({ files: { "mod.ts": "export default {};" } })),
  );
  assert.deepEqual(results, [{
    name: "the game loads",
    passed: false,
    detail: "the game lacks the function start",
  }]);
});

Deno.test("the checks catch a bot or a hint that yields for ever", async () => {
  const callbacks = "bots: { *ponder() { for (;;) yield; } }";
  await assertFails(
    play.checkAnswers,
    { callbacks, start: startSlowThread },
    /the bot ponder took more than 15 seconds/,
  );
  await assertFails(
    play.checkAnswers,
    { callbacks: "*hint() { for (;;) yield; }", start: startSlowThread },
    /hint took more than 60/,
  );
});
