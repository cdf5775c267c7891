// Turns taps, drags and keys on the board into squares.

import { byId } from "./dom.js";

/** @import { BoardView } from "./board.js" */
/** @import { Send } from "./types.js" */

/** How much of a square the pointer must travel before a tap becomes a drag. */
const DRAG_SHARE = 0.25;
/** A click this soon after a press is that press. Any other comes from a key or a screen reader. */
const ECHO_MS = 500;
/** @type {Record<string, [down: number, right: number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {BoardView} view
 * @param {Send} send
 */
export function listenToBoard(view, send) {
  const element = byId("board");
  /** @type {{square: number, wasHeld: boolean, start: PointerEvent, dragged: boolean, sent: unknown} | null} */
  let press = null;
  let releasedAt = -ECHO_MS;

  const targetOf = (/** @type {Event} */ { target }) =>
    Number(target instanceof Element && target.closest("button")?.dataset.square);

  /** The pointer's row and column, with their fractions. */
  const placeOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width } = element.getBoundingClientRect();
    return [clientY - top, clientX - left].map((pixels) => (pixels * view.grid.size) / width);
  };

  element.addEventListener("pointerdown", (event) => {
    const square = targetOf(event);
    if (!event.isPrimary || event.button !== 0 || !square) return;
    view.moveCursor(square, false);
    // A press on the piece in hand may begin a drag, so it is put down only on release.
    const wasHeld = square === view.board.held;
    press = { square, wasHeld, start: event, dragged: false, sent: wasHeld || send("choose", { square }) };
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const [[row, column], [startRow, startColumn]] = [placeOf(event), placeOf(press.start)];
    press.dragged ||= Math.hypot(row - startRow, column - startColumn) > DRAG_SHARE;
    if (!press.dragged || view.board.held !== press.square) return;
    const [homeRow, homeColumn] = view.grid.place(press.square);
    const within = (/** @type {number} */ line) => Math.min(Math.max(line - 0.5, 0), view.grid.size - 1);
    view.piece(press.square).style.translate = `${within(column) - homeColumn}em ${within(row) - homeRow}em`;
  });

  addEventListener("pointerup", async (event) => {
    if (!press || !event.isPrimary) return;
    const { square, wasHeld, dragged, sent } = press;
    press = null;
    releasedAt = event.timeStamp;
    const [row, column] = placeOf(event);
    const dropped = view.grid.squareNear(row, column);
    // A quick drag can end before the server has said whether the piece may be picked up.
    await sent;
    if (wasHeld && !dragged) await send("choose", { square });
    else if (dragged && dropped && dropped !== square && view.board.held === square) {
      view.moveCursor(dropped, false);
      await send("choose", { square: dropped, dropped: true });
    }
    view.piece(square).style.translate = "";
  });

  addEventListener("pointercancel", () => {
    if (press) view.piece(press.square).style.translate = "";
    press = null;
  });

  element.addEventListener("click", (event) => {
    const square = targetOf(event);
    if (!square || event.timeStamp - releasedAt < ECHO_MS) return;
    view.moveCursor(square, false);
    send("choose", { square });
  });

  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger that rests on a piece asks for the menu too.
    if (!press) send("cancel_move");
  });

  element.addEventListener("keydown", (event) => {
    releasedAt = -ECHO_MS;
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view.moveCursor(view.grid.neighbour(targetOf(event), ...step), true);
    view.button(view.cursor).scrollIntoView({ block: "nearest" });
  });
}
