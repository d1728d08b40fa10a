// Lines and blocks are drawn, as good terminals draw them: a font's would leave gaps between cells.
import { CELL_HEIGHT, CELL_WIDTH, type Shape } from "./mask.ts";

const MIDDLE_X = CELL_WIDTH / 2, MIDDLE_Y = CELL_HEIGHT / 2;
// Each character's arms going up, right, down and left: 0 for none, 1 light, 2 heavy, 3 double.
const ARMS = `
  ─0101 ━0202 │1010 ┃2020 ┄0101 ┅0202 ┆1010 ┇2020 ┈0101 ┉0202 ┊1010 ┋2020 ┌0110 ┍0210 ┎0120 ┏0220
  ┐0011 ┑0012 ┒0021 ┓0022 └1100 ┕1200 ┖2100 ┗2200 ┘1001 ┙1002 ┚2001 ┛2002 ├1110 ┝1210 ┞2110 ┟1120
  ┠2120 ┡2210 ┢1220 ┣2220 ┤1011 ┥1012 ┦2011 ┧1021 ┨2021 ┩2012 ┪1022 ┫2022 ┬0111 ┭0112 ┮0211 ┯0212
  ┰0121 ┱0122 ┲0221 ┳0222 ┴1101 ┵1102 ┶1201 ┷1202 ┸2101 ┹2102 ┺2201 ┻2202 ┼1111 ┽1112 ┾1211 ┿1212
  ╀2111 ╁1121 ╂2121 ╃2112 ╄2211 ╅1122 ╆1221 ╇2212 ╈1222 ╉2122 ╊2221 ╋2222 ╌0101 ╍0202 ╎1010 ╏2020
  ═0303 ║3030 ╒0310 ╓0130 ╔0330 ╕0013 ╖0031 ╗0033 ╘1300 ╙3100 ╚3300 ╛1003 ╜3001 ╝3003 ╞1310 ╟3130
  ╠3330 ╡1013 ╢3031 ╣3033 ╤0313 ╥0131 ╦0333 ╧1303 ╨3101 ╩3303 ╪1313 ╫3131 ╬3333 ╭0110 ╮0011 ╯1001
  ╰1100 ╴0001 ╵1000 ╶0100 ╷0010 ╸0002 ╹2000 ╺0200 ╻0020 ╼0201 ╽1020 ╾0102 ╿2010`;
const DOUBLE = 3;
const DASHED = { 2: "╌╍╎╏", 3: "┄┅┆┇", 4: "┈┉┊┋" };
// By the quarters that are filled: 1 is top left, 2 top right, 4 bottom left and 8 bottom right.
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
// The bit of each Braille dot, row by row.
const DOTS = [0, 3, 1, 4, 2, 5, 6, 7];

/** An arm's weight is also half its thickness in pixels. A double one is a thick one with a hollow middle. */
function straightLines(arms: number[]): Shape {
  return (x, y) => {
    let solid = false, band = false, hollow = false;
    arms.forEach((weight, side) => {
      const along = [MIDDLE_Y - y, x - MIDDLE_X, y - MIDDLE_Y, MIDDLE_X - x][side];
      const across = Math.abs(side % 2 === 0 ? x - MIDDLE_X : y - MIDDLE_Y);
      const [next, opposite, previous] = [1, 2, 3].map((turn) => arms[(side + turn) % 4]);
      // It reaches the far edge of the line that it meets, or the near rail of a double one that runs past.
      const reach = next === DOUBLE && previous === DOUBLE && opposite === 0 ? -1 : Math.max(next, previous);
      const inside = across < weight && along > -reach;
      if (weight !== DOUBLE) solid ||= inside;
      else {
        band ||= inside;
        hollow ||= across < 1 && along > -1;
      }
    });
    return solid || (band && !hollow);
  };
}

function roundCorner([up, right]: number[]): Shape {
  const radius = MIDDLE_X;
  return (x, y) => {
    const across = (right ? x - MIDDLE_X : MIDDLE_X - x) - radius;
    const down = Math.min(0, (up ? MIDDLE_Y - y : y - MIDDLE_Y) - radius);
    return Math.abs(Math.hypot(across, down) - radius) < 1;
  };
}

function lineShape(character: string): Shape {
  if ("╱╲╳".includes(character)) {
    const near = (x: number, y: number): boolean => Math.abs(x - y * CELL_WIDTH / CELL_HEIGHT) < 0.9;
    return (x, y) => (character !== "╱" && near(x, y)) || (character !== "╲" && near(CELL_WIDTH - x, y));
  }
  const at = ARMS.indexOf(character) + 1;
  const arms = [...ARMS.slice(at, at + 4)].map(Number);
  if ("╭╮╯╰".includes(character)) return roundCorner(arms);
  const lines = straightLines(arms);
  const dashes = Number(Object.entries(DASHED).find(([, list]) => list.includes(character))?.[0]);
  if (!dashes) return lines;
  return (x, y) =>
    Math.abs((arms[0] ? y / CELL_HEIGHT : x / CELL_WIDTH) * dashes % 1 - 0.5) < 0.3 && lines(x, y);
}

function blockShape(character: string): Shape {
  const quarters = QUADRANTS.indexOf(character);
  if (quarters > 0) return (x, y) => quarters >> Number(x > MIDDLE_X) + 2 * Number(y > MIDDLE_Y) & 1;
  const shade = "░▒▓".indexOf(character) + 1;
  if (shade > 0) return () => shade / 4;
  const eighths = (list: string, side: number): number =>
    Math.round((list.indexOf(character) + 1) * side / 8);
  const top = eighths("▔", CELL_HEIGHT), bottom = eighths("▁▂▃▄▅▆▇", CELL_HEIGHT);
  const left = eighths("▏▎▍▌▋▊▉", CELL_WIDTH), right = eighths("▕", CELL_WIDTH);
  return (x, y) => y < top || y > CELL_HEIGHT - bottom || x < left || x > CELL_WIDTH - right;
}

function brailleShape(dots: number): Shape {
  const pitch = CELL_WIDTH / 2;
  return (x, y) =>
    Math.hypot(x % pitch - pitch / 2, y % pitch - pitch / 2) < 1.6 &&
    dots >> DOTS[Math.floor(x / pitch) + 2 * Math.floor(y / pitch)] & 1;
}

/** The shape of a box-drawing character, a block element or a Braille pattern. */
export function drawnShape(code: number): Shape | undefined {
  if (code >= 0x2500 && code < 0x2580) return lineShape(String.fromCharCode(code));
  if (code >= 0x2580 && code < 0x25a0) return blockShape(String.fromCharCode(code));
  return code >= 0x2800 && code < 0x2900 ? brailleShape(code & 0xff) : undefined;
}
