// The sandbox's thread.
import { assetReader } from "../assets.ts";
import type { Boot, Report } from "../protocol.ts";
import { Interpreter } from "./interpreter.ts";
import { Modules } from "./modules.ts";

const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;

scope.onmessage = async ({ data: boot }: MessageEvent<Boot>) => {
  const assets = assetReader((name) => boot.files.get(name)!);
  const sendCells = (cells: ArrayBuffer): void => scope.postMessage(cells, [cells]);
  const interpreter = await Interpreter.start({ modules: new Modules(boot), assets, sendCells });
  scope.onmessage = ({ data }: MessageEvent<string>) => {
    const split = data.indexOf("\n");
    const { report, answer } = interpreter.ask(data.slice(split + 1), Number(data.slice(0, split)));
    scope.postMessage(`${JSON.stringify(report)}\n${answer}`);
  };
  scope.postMessage(`${JSON.stringify({ logs: [], spent: 0 } satisfies Report)}\n`);
};
