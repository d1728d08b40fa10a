import assert from "node:assert/strict";
import { createFile, discardAbandonedDrafts, replaceFile } from "../../../core/base/atomic_file.ts";
import { namesIn, unwritable } from "../../../core/base/files.ts";
import { testInFolder } from "../store/support.ts";

const modeOf = (path) => Deno.statSync(path).mode & 0o777;

testInFolder("a new file gets private folders, and leaves no draft", (folder) => {
  const name = "n".repeat(255);
  replaceFile(`${folder}/a/b/${name}`, "text");
  assert.equal(Deno.readTextFileSync(`${folder}/a/b/${name}`), "text");
  assert.deepEqual(namesIn(`${folder}/a/b`), [name]);
  assert.deepEqual([modeOf(`${folder}/a`), modeOf(`${folder}/a/b`)], [0o700, 0o700]);
});

testInFolder("a replaced file keeps its permissions, and its readers keep the old text", (folder) => {
  Deno.writeTextFileSync(`${folder}/file`, "old", { mode: 0o666 });
  Deno.linkSync(`${folder}/file`, `${folder}/reader`);
  replaceFile(`${folder}/file`, "new");
  assert.equal(modeOf(`${folder}/file`), 0o666);
  assert.equal(Deno.readTextFileSync(`${folder}/reader`), "old");
});

testInFolder("links are followed, even to a file that is not there yet", (folder) => {
  Deno.symlinkSync("second", `${folder}/first`);
  Deno.symlinkSync(`${folder}/target`, `${folder}/second`);
  replaceFile(`${folder}/first`, "text");
  assert.equal(Deno.readTextFileSync(`${folder}/target`), "text");
  assert.ok(Deno.lstatSync(`${folder}/first`).isSymlink);
  Deno.symlinkSync("loop", `${folder}/loop`);
  assert.throws(() => replaceFile(`${folder}/loop`, "text"), /circle/);
});

testInFolder("a pipe is written to, not replaced", async (folder) => {
  new Deno.Command("mkfifo", { args: [`${folder}/pipe`] }).outputSync();
  const reader = new Deno.Command("cat", { args: [`${folder}/pipe`], stdout: "piped" }).spawn();
  replaceFile(`${folder}/pipe`, "through");
  assert.ok(Deno.statSync(`${folder}/pipe`).isFifo);
  assert.equal(new TextDecoder().decode((await reader.output()).stdout), "through");
});

testInFolder("creating leaves a file that exists alone", (folder) => {
  assert.deepEqual([createFile(`${folder}/file`, "first"), createFile(`${folder}/file`, "second")], [
    true,
    false,
  ]);
  assert.equal(Deno.readTextFileSync(`${folder}/file`), "first");
  assert.deepEqual(namesIn(folder), ["file"]);
});

testInFolder("the file is synced before it gets its name, and its folder afterwards", (folder) => {
  const { syncSync } = Deno.FsFile.prototype;
  const named = [];
  Deno.FsFile.prototype.syncSync = () => named.push(namesIn(folder).includes("file"));
  try {
    replaceFile(`${folder}/file`, "text");
  } finally {
    Deno.FsFile.prototype.syncSync = syncSync;
  }
  assert.deepEqual(named, [false, true]);
});

testInFolder("only old drafts are swept up", (folder) => {
  for (const name of ["old.draft", "new.draft", "old.txt"]) Deno.writeTextFileSync(`${folder}/${name}`, "");
  for (const name of ["old.draft", "old.txt"]) Deno.utimeSync(`${folder}/${name}`, 0, 0);
  discardAbandonedDrafts(folder);
  assert.deepEqual(namesIn(folder).sort(), ["new.draft", "old.txt"]);
});

Deno.test("the advice fits the cause", () => {
  const messageFor = (code) => unwritable("f", Object.assign(new Error(), { code })).message;
  assert.equal(messageFor("ENOSPC"), "Cannot write to f (the disk is full): free some space.");
  assert.equal(messageFor("EACCES"), "Cannot write to f (permission is denied): make it writable.");
});
