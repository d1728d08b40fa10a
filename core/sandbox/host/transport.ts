// How messages reach a sandbox's worker.
import { startShippedWorker } from "../../base/shipped.ts";
import type { Boot, Reply } from "../protocol.ts";
import { WORKER } from "../shipped_parts.ts";

export interface Listener {
  receive(reply: Reply): void;
  /** The worker is gone. The reason is part of a sentence. */
  crashed(reason: string): void;
}

export interface Transport {
  /** Whether `end` stops even a worker that is stuck in one built-in call. */
  readonly canKill: boolean;
  send(request: string): void;
  end(): void;
}

/** Starts a worker and sends it `boot`. */
export type StartTransport = (boot: Boot, listener: Listener) => Promise<Transport>;

/** The worker as a thread of this process. */
export async function startThread(boot: Boot, listener: Listener): Promise<Transport> {
  const worker = await startShippedWorker(WORKER);
  worker.onmessage = ({ data }: MessageEvent<Reply>) => listener.receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listener.crashed(event.message);
  };
  worker.postMessage(boot);
  return { canKill: false, send: (request) => worker.postMessage(request), end: () => worker.terminate() };
}
