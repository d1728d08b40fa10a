/** A copy as the run file would give it back, which also shares nothing with the original. */
export function throughJson<Value>(value: Value): Value {
  return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
}
