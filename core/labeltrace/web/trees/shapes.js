// Each state has its own outline, so that colour is never the only cue.

/** @import { State } from "./types.js" */

/**
 * Returns an outline around (0, 0), as a path in relative moves that may follow any "M x y".
 * @param {State} state
 * @param {number} width
 * @param {number} height
 */
export function outline(state, width, height) {
  const [x, y] = [width / 2, height / 2];
  const slant = y * 0.6;
  switch (state) {
    case "open":
      return `m${y - x} ${-y}h${width - height}a${y} ${y} 0 0 1 0 ${height}h${height - width}a${y} ${y} 0 0 1 0 ${-height}z`;
    case "current": // an arrow
      return polygon([
        [-x, -y],
        [x - slant / 2, -y],
        [x + slant, 0],
        [x - slant / 2, y],
        [-x, y],
      ]);
    case "cut": // snipped at both ends
      return polygon([
        [-x - slant / 2, -y],
        [x + slant / 2, -y],
        [x - slant / 2, 0],
        [x + slant / 2, y],
        [-x - slant / 2, y],
        [slant / 2 - x, 0],
      ]);
    case "parked":
    case "held":
      return polygon([
        [slant / 2 - x, -y],
        [x + slant / 2, -y],
        [x - slant / 2, y],
        [-x - slant / 2, y],
      ]);
    case "answer":
      return polygon([
        [-x - slant, 0],
        [slant / 2 - x, -y],
        [x - slant / 2, -y],
        [x + slant, 0],
        [x - slant / 2, y],
        [slant / 2 - x, y],
      ]);
    default:
      return polygon([
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ]);
  }
}

/** @param {[number, number][]} corners */
function polygon(corners) {
  const moves = corners.map(([x, y], at) => {
    const [fromX, fromY] = at ? corners[at - 1] : [0, 0];
    return `${at ? "l" : "m"}${(x - fromX).toFixed(1)} ${(y - fromY).toFixed(1)}`;
  });
  return `${moves.join("")}z`;
}
