/** Gives the last value again for as long as the key stays the same. The key must name all that it depends on. */
export type Memo<Value> = (key: string, compute: () => Value) => Value;

export function createMemo<Value>(): Memo<Value> {
  let last: { key: string; value: Value } | undefined;
  return (key, compute) => {
    if (last?.key !== key) last = { key, value: compute() };
    return last.value;
  };
}
