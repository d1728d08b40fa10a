// The PROXY protocol, versions 1 and 2: what a balancer sends ahead of its client's first byte.
// https://www.haproxy.org/download/2.6/doc/proxy-protocol.txt
import { Buffer } from "node:buffer";
import { isIP } from "node:net";
import { Failure } from "../../base/errors.ts";

const TEXT_SIGNATURE = Buffer.from("PROXY ");
const BINARY_SIGNATURE = Buffer.from("\r\n\r\n\0\r\nQUIT\n");
const MAX_TEXT_BYTES = 107;
const FIXED_BYTES = 16;
/** Version 2 may carry extensions, such as the names in a certificate. */
const MAX_BINARY_BYTES = 4096;
const [LOCAL, PROXIED] = [0x20, 0x21];
const [TCP4, TCP6] = [0x11, 0x21];
const PORT = /^(0|[1-9]\d{0,4})$/;

export interface ProxyHeader {
  /** In bytes. 0 if the connection begins with something else. */
  length: number;
  /** The client's. A balancer's own health check has none. */
  address?: string;
}

function malformed(): Failure {
  return new Failure("Its PROXY header is malformed.");
}

function parseText(bytes: Buffer): ProxyHeader | undefined {
  const end = bytes.subarray(0, MAX_TEXT_BYTES).indexOf("\r\n");
  if (end < 0 && bytes.length < MAX_TEXT_BYTES) return undefined;
  if (end < 0) throw malformed();
  const [, protocol, source, destination, ...ports] = bytes.toString("latin1", 0, end).split(" ");
  const length = end + 2;
  if (protocol === "UNKNOWN") return { length };
  const isAddress = (text: string): boolean => !text.includes("%") && `TCP${isIP(text)}` === protocol;
  const isValid = /^TCP[46]$/.test(protocol) && ports.length === 2 &&
    ports.every((port) => PORT.test(port) && Number(port) <= 0xffff) &&
    [source, destination].every(isAddress);
  if (!isValid) throw malformed();
  return { length, address: source };
}

function parseBinary(bytes: Buffer): ProxyHeader | undefined {
  if (bytes.length < FIXED_BYTES) return undefined;
  const [command, protocol, length] = [bytes[12], bytes[13], FIXED_BYTES + bytes.readUInt16BE(14)];
  if (command !== LOCAL && (command !== PROXIED || protocol >> 4 > 3 || (protocol & 15) > 2)) {
    throw malformed();
  }
  if (length > MAX_BINARY_BYTES) throw new Failure(`Its PROXY header is over ${MAX_BINARY_BYTES} bytes.`);
  if (bytes.length < length) return undefined;
  if (command === LOCAL || (protocol !== TCP4 && protocol !== TCP6)) return { length };
  // Two addresses, the client's first, and two ports.
  const size = protocol === TCP4 ? 4 : 16;
  if (length < FIXED_BYTES + 2 * size + 4) throw malformed();
  const source = bytes.subarray(FIXED_BYTES, FIXED_BYTES + size);
  if (protocol === TCP4) return { length, address: source.join(".") };
  const { hostname } = new URL(`http://[${source.toString("hex").match(/.{4}/g)!.join(":")}]`);
  return { length, address: hostname.slice(1, -1) };
}

/** Reads the first bytes of a connection. Gives nothing until there are enough, or throws a `Failure`. */
export function parseProxyHeader(bytes: Buffer): ProxyHeader | undefined {
  for (const [signature, parse] of [[TEXT_SIGNATURE, parseText], [BINARY_SIGNATURE, parseBinary]] as const) {
    const start = bytes.subarray(0, signature.length);
    if (start.equals(signature)) return parse(bytes);
    if (start.equals(signature.subarray(0, start.length))) return undefined;
  }
  return { length: 0 };
}
