// A piece on its way along a move's route.

/** @import { BoardView } from "./board.js" */
/** @import { Flight } from "./types.js" */

const STEP_MS = 160;
const MS_A_SQUARE = 35;
const LONGEST_MS = 2000;

/**
 * Puts the position before the move on the board, and starts the piece. Whoever calls draws the outcome.
 * @param {BoardView} view
 * @param {Flight} flight
 * @returns {Animation[]} The piece's own is the first. There is none if the player has dragged it there.
 */
export function fly(view, { route, jumped, jumps_shown: shown, before }) {
  const places = route.slice(shown).map((square) => view.grid.place(square));
  if (places.length < 2) return [];
  const legs = places.slice(1).map(([row, column], leg) => {
    return STEP_MS + MS_A_SQUARE * Math.hypot(row - places[leg][0], column - places[leg][1]);
  });
  const total = legs.reduce((sum, leg) => sum + leg);
  const offsets = places.map((_, leg) => legs.slice(0, leg).reduce((sum, each) => sum + each, 0) / total);
  const duration = Math.min(total, LONGEST_MS);

  for (const square of view.buttons.keys()) view.fill(square, before[square]);
  view.drawArrows([]);
  const [startRow, startColumn] = view.grid.place(route[0]);
  const steps = places.map(([row, column], leg) => ({
    translate: `${column - startColumn}em ${row - startRow}em`,
    offset: offsets[leg],
    easing: "ease-in-out",
  }));
  const piece = view.piece(route[0]);
  piece.classList.add("lifted");
  const fading = jumped.map((square, jump) => {
    const delay = jump < shown ? 0 : (duration * (offsets[jump - shown] + offsets[jump - shown + 1])) / 2;
    return view.piece(square).animate({ opacity: 0.35 }, { delay, duration: jump < shown ? 0 : 80, fill: "forwards" });
  });
  return [piece.animate(steps, { duration, fill: "forwards" }), ...fading];
}
