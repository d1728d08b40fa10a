// JSON.parse often gives no line for an error, and words it differently in each engine.

const SCALAR = /^(".*"|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|true|false|null)$/;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[[\]{}:,]|[^ \t\r\n[\]{}:,"]+|"/g;

type Wanted = "a value" | "a key in double quotes" | "a colon" | "a comma or a closing bracket";

/** Where text that is not JSON first goes wrong, as "Line 3: …". Faults inside a string are not found. */
export function jsonFault(text: string): string | undefined {
  const closers: string[] = [];
  let wanted: Wanted = "a value";
  let previous = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const fault = (cause: string): string => `Line ${text.slice(0, index).split("\n").length}: ${cause}`;
    const closer = closers[closers.length - 1];
    const afterValue: boolean = wanted === "a comma or a closing bracket";
    if (afterValue && !closer) return fault("there is more after the end, so put all positions in one array");
    if (token === closer && previous === ",") return fault(`remove the comma before ${closer}`);
    if (token === closer && (afterValue || previous === "[" || previous === "{")) {
      closers.pop();
      wanted = "a comma or a closing bracket";
    } else if (afterValue && token === ",") wanted = closer === "}" ? "a key in double quotes" : "a value";
    else if (wanted === "a key in double quotes" && /^".*"$/.test(token)) wanted = "a colon";
    else if (wanted === "a colon" && token === ":") wanted = "a value";
    else if (wanted === "a value" && SCALAR.test(token)) wanted = "a comma or a closing bracket";
    else if (wanted === "a value" && (token === "[" || token === "{")) {
      closers.push(token === "[" ? "]" : "}");
      wanted = token === "[" ? "a value" : "a key in double quotes";
    } else return fault(`JSON needs ${wanted} where the file has ${token.slice(0, 20)}`);
    previous = token;
  }
  if (closers.length === 0) return undefined;
  return `Line ${text.trimEnd().split("\n").length}: the file ends before its closing ${closers.pop()}`;
}
