// In real time, a host's run nearly always has entries that wait for the next commit.
import assert from "node:assert/strict";
import { DatabaseFailure } from "../../../core/store/sql/database.ts";
import { until } from "../../support/host.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";
import { toyGame } from "../../support/toy.ts";
import { hostOf } from "./tables/support.ts";

Deno.test("a real-time game keeps its way back, and its menus promise a save only while saving works", async () => {
  const draw = ({ state, canvas }) =>
    canvas.text(0, 0, `Rolls ${state.diary.filter((line) => /^roll/.test(line)).length}.`);
  await using host = await hostOf(toyGame({ draw }));
  const [commands, ada] = [[], new MemoryConnection({ answers: true })];
  ada.setScene = ({ command }) => command && commands.push(command.join(" "));
  const visitor = { credential: { key: "ssh-ed25519 Ada" }, wishedName: "Ada", address: "127.0.0.1" };
  host.host.visit({ ...visitor, command: "toy --period 50", connection: ada, hasPty: true });
  await ada.sees("Rolls 0.");
  ada.type(" ");
  await until("the run to be stored", () => commands.at(-1)?.startsWith("resume"));
  const [{ id }] = await host.json("Ada", "runs");
  commands.length = 0;

  // From here on commits are held, so that the move is sure to be waiting when the menu opens.
  const { db } = host.store;
  const [{ concurrent }, held] = [db, Promise.withResolvers()];
  db.concurrent = (work) => held.promise.then(() => concurrent(work));
  held.promise.catch(() => {});
  try {
    ada.type(" ");
    await ada.sees("Rolls 2.");
    ada.type("p");
    await ada.sees("Save and quit");
    assert.deepEqual(new Set(commands), new Set([`resume ${id}`]));
  } finally {
    held.reject(new DatabaseFailure("disk full"));
  }
  await until("the commit to fail", () => host.store.commits.failing);
  ada.type("r");
  await ada.sees(/not\W+saved\W+yet/);
  db.concurrent = concurrent;
});
