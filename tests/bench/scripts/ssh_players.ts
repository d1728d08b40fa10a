// Plays Snake on a host as many SSH clients. It prints a line once all play, and then what they saw as JSON.
import ssh2, { type ClientChannel } from "ssh2";

const [port, count, milliseconds] = Deno.args.map(Number);
const TURN_INTERVAL = 500;
const PAUSE_INTERVAL = 200;
const AT_ONCE = 10;
const [RIGHT, DOWN] = ["\x1b[C", "\x1b[B"];

const sleep = (time: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, time));

/** About one in 256 of the keys that ssh2 makes is one that it cannot read. */
function newKey(): string {
  const key = ssh2.utils.generateKeyPairSync("ed25519").private;
  return ssh2.utils.parseKey(key) instanceof Error ? newKey() : key;
}

/** A new account's game, once its first frame has come. Without walls, a snake that zigzags does not die. */
function connect(username: string): Promise<ClientChannel> {
  const client = new ssh2.Client();
  const pty = { term: "xterm-256color", cols: 80, rows: 24 };
  return new Promise((resolve, reject) =>
    client.on("error", reject).on(
      "ready",
      () =>
        client.setNoDelay(true).exec("snake --walls wrap", { pty }, (error, channel) => {
          if (error) return reject(error);
          channel.on("close", () => reject(new Error(`${username} was disconnected`)));
          channel.on("data", function awaitFooter(data: Uint8Array): void {
            if (!String(data).includes("Quit")) return;
            channel.off("data", awaitFooter);
            resolve(channel);
          });
        }),
    ).connect({ host: "127.0.0.1", port, username, privateKey: newKey(), readyTimeout: 60_000 })
  );
}

const seen = { gaps: [] as number[], answers: [] as number[], bytes: 0, silent: 0 };
const lastFrames: number[] = [];
let measuring = false;

async function play(player: number): Promise<void> {
  const channel = await connect(`player${player}`);
  channel.on("data", ({ length }: Uint8Array) => {
    const now = performance.now();
    if (measuring) {
      seen.gaps.push(now - lastFrames[player]);
      seen.bytes += length;
    }
    lastFrames[player] = now;
  });
  lastFrames[player] = performance.now();
  let turns = 0;
  channel.write(" ");
  setInterval(() => channel.write(turns++ % 2 ? RIGHT : DOWN), TURN_INTERVAL);
}

/** A turn shows only with the next step, so one more player times the key that answers at once: pause. */
async function probe(channel: ClientChannel): Promise<void> {
  while (measuring) {
    const start = performance.now();
    channel.write("p");
    await new Promise((resolve) => channel.once("data", resolve));
    seen.answers.push(performance.now() - start);
    await sleep(PAUSE_INTERVAL);
  }
}

const prober = await connect("probe");
for (let first = 0; first < count; first += AT_ONCE) {
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, count - first) }, (_, at) => play(first + at)));
}
await sleep(2000);
console.log("playing");
measuring = true;
probe(prober);
await sleep(milliseconds);
seen.silent = lastFrames.filter((time) => performance.now() - time > 1000).length;
console.log(JSON.stringify(seen));
Deno.exit();
