import assert from "node:assert/strict";
import { complete } from "../../../core/base/work/work.ts";
import { Endpoint } from "../../../core/bots/endpoint.ts";
import { addBots } from "../../../core/bots/mod.ts";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { playUnseen } from "../../../core/engine/bots/simulate.ts";
import { resolveOptions } from "../../../core/engine/game/options.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { counterWith } from "../sandbox/plugins.ts";
import { botServer, DUEL, WINDOW } from "./support.ts";

// Long enough that a loaded machine does not turn another fault into a late reply.
const PATIENT = { path: "/move", body: {}, timeout: 15_000 };

async function play(game, url, bots, typed = {}, maxTicks = 1000) {
  const options = resolveOptions(game.manifest, typed, { window: WINDOW, player: "Ada" });
  const seats = bots?.map((bot) => ({ name: bot, bot }));
  const entries = [];
  const plan = { options, seats, bot: "a:1", seed: "s", maxTicks, log: (entry) => entries.push(entry) };
  const endpoint = new Endpoint(url);
  const send = endpoint.send.bind(endpoint);
  endpoint.send = (request, signal) => send({ ...request, timeout: PATIENT.timeout }, signal);
  const run = await complete(playUnseen(addBots(game, new Map([["a:1", endpoint]])), plan));
  return { run, entries, misses: run.machine.detached.misses.get("a:1") };
}

const arena = await builtinGame("arena").load();

Deno.test("a Battlesnake server gets a game for each round, with y upward, and the run replays without it", async () => {
  await using server = botServer(({ path }) =>
    path === "/" ? { apiversion: "1", color: "#123456" } : { move: "down", shout: "hi" }
  );
  const { run, entries } = await play(arena, server.url, ["a:1", "wanderer"], { ...DUEL, rounds: "2" });
  const { requests } = server;
  const order = requests.map(({ method, path }) => method[0] + path).join(" ");
  assert.match(order, /^G\/( P\/start( P\/move)+ P\/end){2,}$/);
  const starts = requests.filter(({ path }) => path === "/start").map(({ body }) => body.game.id);
  assert.equal(new Set(starts).size, starts.length);
  assert.deepEqual(requests.filter(({ path }) => path === "/end").map(({ body }) => body.game.id), starts);

  const [first, second] = requests.filter(({ path }) => path === "/move").map(({ body }) => body);
  assert.deepEqual([first.turn, second.turn, first.game.timeout, first.game.id], [0, 1, 500, starts[0]]);
  assert.deepEqual(Object.keys(first.game), ["id", "ruleset", "map", "timeout", "source"]);
  assert.deepEqual(Object.keys(first.board), ["width", "height", "food", "hazards", "snakes"]);
  assert.equal(
    Object.keys(first.you).join(),
    "id,name,health,body,head,length,latency,shout,squad,customizations",
  );
  assert.deepEqual(second.you.head, { x: first.you.head.x, y: first.you.head.y - 1 });
  assert.equal(second.you.shout, "hi");
  assert.ok(requests.slice(1).every(({ body }) => body.you.customizations.color === "#123456"));
  assert.deepEqual(second.board.snakes[0], second.you);
  assert.equal(requests.at(-1).body.board.snakes.length, 1);
  assert.deepEqual((await complete(replayRun(arena, { header: run.header, entries }))).result, run.result);
});

Deno.test("after nonsense a snake repeats its last move, at first up, and each miss is counted", async () => {
  const replies = [{ move: "sideways" }, { move: "left" }, null];
  await using server = botServer(({ path }) => path === "/move" ? Response.json(replies.shift() ?? []) : {});
  const { entries, misses } = await play(arena, server.url, ["a:1", "wanderer"], {
    size: "19x19",
    rounds: "1",
  }, 6);
  const moves = entries.filter(({ seat }) => seat === 0).map(({ move }) => move.go);
  assert.deepEqual(moves.slice(0, 2), ["up", "left"]);
  assert.deepEqual(new Set(moves.slice(1)), new Set(["left"]));
  assert.deepEqual(misses, {
    count: moves.length - 1,
    reason: 'its reply had no "move" of up, down, left or right',
  });
});

Deno.test("all bots are asked at once", async () => {
  const both = Promise.withResolvers();
  let waiting = 0;
  await using server = botServer(async ({ path }) => {
    if (path !== "/move") return {};
    if (++waiting === 2) both.resolve();
    await both.promise;
    return { move: "up" };
  });
  assert.equal((await play(arena, server.url, ["a:1", "a:1"], DUEL, 1)).misses, undefined);
});

Deno.test("a dead server misses every move in real time, and stops a game that must wait for it", async () => {
  const server = botServer(() => ({}));
  await server.close();
  const { run, misses } = await play(arena, server.url, ["a:1", "wanderer"], DUEL);
  assert.deepEqual([run.over, misses.reason], [true, "it refused the connection"]);
  await assert.rejects(
    play(await builtinGame("zombie-dice").load(), server.url, ["a:1", "steady"]),
    /a:1 made no move, since it refused/,
  );
});

Deno.test("slow, failing, oversized, endless and redirecting replies are each a miss with its reason", async () => {
  const endless = () => new ReadableStream({ pull: (out) => out.enqueue(new Uint8Array(4096).fill(32)) });
  const stalled = (closing) =>
    new ReadableStream({ start: (out) => void closing.then(() => out.close()).catch(() => {}) });
  const cases = [
    [(closing) => closing, "it took more than 50 ms", 50],
    [(closing) => new Response(stalled(closing)), "it took more than 50 ms", 50],
    [() => new Response("{}", { status: 500 }), "it answered with status 500"],
    [() => new Response("", { status: 307, headers: { location: "/other" } }), "it answered with status 307"],
    [() => new Response("<html>"), "its reply was not JSON"],
    [() => new Response("[".repeat(9000) + "]".repeat(9000)), "its reply was nested too deeply"],
    [() => ({ move: "up", shout: "x".repeat(1 << 20) }), /^its reply was over 64/],
    [() => new Response(endless()), /^its reply was over 64/],
  ];
  for (const [answer, reason, timeout = PATIENT.timeout] of cases) {
    await using server = botServer((_, closing) => answer(closing));
    const { problem } = await new Endpoint(server.url).send({ ...PATIENT, timeout });
    assert.match(problem, new RegExp(reason));
    assert.ok(server.requests.every(({ path }) => path === "/move"));
  }
});

Deno.test("requests stay below the URL, and carry its login and query", async () => {
  await using server = botServer(() => ({}));
  const endpoint = new Endpoint(`http://ada:p%40ss@${server.host}/my/bot/?key=1`);
  for (
    const path of ["/..", "../x", "/a/../../x", "/%2e%2e/x", "\\..\\x", `//${server.host}/x`, "/x?y", "/x#y"]
  ) {
    assert.match((await endpoint.send({ ...PATIENT, path })).problem, /not below the URL/, path);
  }
  await endpoint.send(PATIENT);
  assert.deepEqual(server.requests, [
    { method: "POST", path: "/my/bot/move", search: "?key=1", login: `Basic ${btoa("ada:p@ss")}`, body: {} },
  ]);
});

Deno.test("a game without a protocol posts the view and the legal moves, and takes a move or its name", async () => {
  const peg = await builtinGame("peg-solitaire").load();
  for (const field of ["move", "name"]) {
    await using server = botServer(({ body }) => ({ move: body.moves[0][field] }));
    assert.equal((await play(peg, server.url, undefined, {}, 3)).run.moves, 3);
    assert.equal(Object.keys(server.requests[0].body).join(), "game,id,seat,now,timeout,state,moves");
  }
  await using liar = botServer(() => ({ move: "win" }));
  await assert.rejects(play(peg, liar.url), /the bot a:1 made a move that the rules refuse: "win"/);
});

Deno.test("a sandboxed game's own protocol works alike", async () => {
  await using server = botServer(() => ({ say: "hello" }));
  const game = await loadSandboxed(counterWith({
    manifest: { api: 2 },
    callbacks: `due: undefined, apply() {}, view: () => "seen", outside: {
      ask: ({ state }) => ({ path: "/ask", body: state, timeout: 15000 }), move: ({ reply }) => reply.say,
      end: () => ({ path: "/bye", timeout: 15000 }) }`,
  }));
  try {
    const { entries } = await play(game, server.url, undefined, {}, 1);
    assert.equal(entries[0].move, "hello");
    assert.deepEqual(server.requests.map(({ path, body }) => [path, body]), [["/ask", "seen"], [
      "/bye",
      undefined,
    ]]);
  } finally {
    game.unload();
  }
});
