function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** JSON with each object's keys sorted, so that equal data gives equal text. */
export function canonicalJson(value: unknown): string {
  if (!isNested(value)) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) {
    return value.some(isNested) ? `[${Array.from(value, canonicalJson).join(",")}]` : JSON.stringify(value);
  }
  const fields = value as Record<string, unknown>;
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalJson(fields[key])}`).join(",")}}`;
}

/** 32-bit FNV-1a over the UTF-16 units of the canonical JSON, in hex. Part of the run format. */
export function checksum(value: unknown): string {
  const text = canonicalJson(value);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
