// JSON.parse words its errors differently in each engine, and often names no line.

const TOKEN =
  /[ \t\n\r]*("(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[^ \t\n\r]|$)/y;

const WANTED = {
  value: "a value (text goes in double quotes)",
  key: "a key in double quotes",
  colon: "a colon",
  comma: "a comma or a closing bracket",
  end: "the end of the file",
};

/** A sentence on where and why a text is not JSON. */
export function jsonFault(text: string): string {
  const closers: string[] = [];
  let wanted: keyof typeof WANTED = "value";
  TOKEN.lastIndex = 0;
  for (let opened = false;;) {
    const token = TOKEN.exec(text)![1];
    const closes = token === closers.at(-1) && (opened || wanted === "comma");
    opened = wanted === "value" && (token === "[" || token === "{");
    if (closes) closers.pop();
    if (opened) {
      closers.push(token === "[" ? "]" : "}");
      wanted = token === "[" ? "value" : "key";
    } else if (closes || (wanted === "value" && /^(\d|..)/.test(token))) {
      wanted = closers.length > 0 ? "comma" : "end";
    } else if (wanted === "key" && /^"./.test(token)) wanted = "colon";
    else if (wanted === "colon" && token === ":") wanted = "value";
    else if (wanted === "comma" && token === ",") wanted = closers.at(-1) === "]" ? "value" : "key";
    else {
      const line = text.slice(0, TOKEN.lastIndex).trimEnd().split("\n").length;
      if (token === closers.at(-1) && /,\s*.$/.test(text.slice(0, TOKEN.lastIndex))) {
        return `Line ${line} is not valid JSON: remove the comma before its ${token}.`;
      }
      return `Line ${line} is not valid JSON: ${token ? "it needs" : "the file ends before"} ${
        WANTED[wanted]
      }.`;
    }
  }
}
