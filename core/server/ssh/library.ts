// The SSH library, with types for the parts that we use: @types/ssh2 would replace Deno's types of Node with
// older ones. The bundle has this module packed.
import type { Buffer } from "node:buffer";
import type { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import type { Duplex, Writable } from "node:stream";
import library from "ssh2";

export interface ParsedKey {
  type: string;
  getPublicSSH(): Buffer;
  verify(data: Buffer, signature: Buffer, hash?: string): boolean | Error;
}

export interface AuthRequest {
  method: string;
  username: string;
  key?: { algo: string; data: Buffer };
  /** What was signed. A client that only offers a key sends neither this nor a signature. */
  blob?: Buffer;
  signature?: Buffer;
  hashAlgo?: string;
  accept(): void;
  reject(methodsLeft: string[]): void;
}

export interface Channel extends Duplex {
  stderr: Writable;
  outgoing: { packetSize: number };
  exit(code: number): void;
}

export type Session = EventEmitter;

export interface Client extends EventEmitter {
  /** The packets that wait for a key exchange to end. */
  _protocol: { _queue?: unknown[] };
  end(): void;
}

interface Library {
  Server: new (
    options: { hostKeys: string[]; ident: string; algorithms: Record<string, string[]> },
    listener: (client: Client, from: { ip: string; port: number }) => void,
  ) => { injectSocket(socket: Socket): void };
  utils: {
    parseKey(text: string): ParsedKey | Error;
    generateKeyPairSync(type: "ed25519"): { private: string };
  };
}

export const ssh2: Library = library;
