import { Buffer } from "node:buffer";
import { type AuthRequest, type ParsedKey, ssh2 } from "./library.ts";
import { Failure } from "../../base/errors.ts";

const { parseKey, generateKeyPairSync } = ssh2.utils;

const KEY_TYPE = /^(ssh-(ed25519|rsa)|ecdsa-sha2-nistp(256|384|521))$/;
/** Room for a 16384-bit RSA key. */
const MAX_KEY_BYTES = 2100;

/** Only ever as a public key: given bare bytes, the parser would also try to read them as a private one. */
function publicKey(type: string, base64: string): ParsedKey | undefined {
  if (!KEY_TYPE.test(type) || Buffer.byteLength(base64, "base64") > MAX_KEY_BYTES) return undefined;
  const key = parseKey(`${type} ${base64}`);
  return key instanceof Error ? undefined : key;
}

/** The one spelling of a public key, as in a .pub file without its comment. */
export function keyText(key: ParsedKey): string {
  return `${key.type} ${key.getPublicSSH().toString("base64")}`;
}

export function offeredKey({ key }: AuthRequest): ParsedKey | undefined {
  return key && publicKey(key.algo, key.data.toString("base64"));
}

export function isSigned(key: ParsedKey, { blob, signature, hashAlgo }: AuthRequest): boolean {
  // On a malformed signature this returns an Error, which is truthy.
  return Boolean(blob && signature) && key.verify(blob!, signature!, hashAlgo) === true;
}

/** A new private key, in OpenSSH's format. */
export function newHostKey(): string {
  for (;;) {
    const key = generateKeyPairSync("ed25519").private;
    // The library drops a public key's leading zero byte, and so spoils one key in 256.
    if (!(parseKey(key) instanceof Error)) return key;
  }
}

/** The keys of an authorized_keys file, and what in it has no effect. `name` is what messages call it. */
export function readAuthorizedKeys(text: string, name: string): { keys: Set<string>; warnings: string[] } {
  const keys = new Set<string>();
  const warnings: string[] = [];
  for (const [index, line] of text.split("\n").map((line) => line.trim()).entries()) {
    if (line === "" || line.startsWith("#")) continue;
    const place = `${name}, line ${index + 1}`;
    const [, options = "", type = "", base64 = ""] =
      /^(?:((?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??((?:ssh|ecdsa|sk)-\S+)\s+(\S+)/.exec(line) ?? [];
    const key = publicKey(type, base64);
    if (/(^|,)cert-authority/i.test(options) || (type !== "" && !KEY_TYPE.test(type))) {
      warnings.push(`${place} admits nobody: only plain Ed25519, ECDSA and RSA keys work here.`);
    } else if (!key) throw new Failure(`${place} is not a public key: use a line from a .pub file.`);
    else {
      keys.add(keyText(key));
      if (/(^|,)(from|expiry-time)=/i.test(options)) {
        warnings.push(`${place} has options, which are ignored.`);
      }
    }
  }
  if (keys.size === 0) throw new Failure(`${name} has no keys, so nobody could get in: add one.`);
  return { keys, warnings };
}
