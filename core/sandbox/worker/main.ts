// The sandbox's thread. It sleeps on the channel between requests, and never returns to its event loop.
import { assetReader } from "../assets.ts";
import { Channel } from "../channel.ts";
import { Interpreter } from "./interpreter.ts";
import { Modules } from "./modules.ts";
import type { Boot, Report } from "../protocol.ts";

const TOO_LONG: Report = { logs: [], fault: { limit: "size", message: "" } };

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage"> & { close(): void };

scope.onmessage = async ({ data: boot }: MessageEvent<Boot>) => {
  const channel = new Channel("worker", boot.memory);
  const assets = assetReader((name) => boot.files.get(name)!);
  const interpreter = await Interpreter.start({ channel, modules: new Modules(boot), assets });
  scope.postMessage("ready");
  while (channel.wait() && !channel.closed) {
    const { report, answer } = interpreter.ask(channel.receive());
    if (!channel.send(`${JSON.stringify(report)}\n${answer}`)) channel.send(`${JSON.stringify(TOO_LONG)}\n`);
  }
  scope.close();
};
