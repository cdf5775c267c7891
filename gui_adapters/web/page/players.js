// The two players, with how many pieces and how much time each has, and whose turn it is.

import { byId, make, outdated, write } from "./dom.js";

/** @import { ClockFace, Seat } from "./types.js" */

/**
 * @param {Seat[]} seats
 * @param {ClockFace[]} faces
 */
export function drawPlayers(seats, faces = []) {
  const element = byId("players");
  if (outdated(element, seats)) element.replaceChildren(...seats.map(card));
  // The cards stay as the clock ticks, so that a screen reader keeps its place.
  element.querySelectorAll(".clock").forEach((clock, seat) => {
    // The clock takes the place of the words, and the card's border still shows whose turn it is.
    clock.nextElementSibling?.classList.toggle("unseen", faces.length > 0);
    write(clock, faces[seat]?.text ?? "");
    clock.classList.toggle("running", Boolean(faces[seat]?.running));
    clock.classList.toggle("short", Boolean(faces[seat]?.short));
  });
}

/** @param {Seat} seat */
function card({ side, name, pieces, state, active }) {
  const count = make("span", `count ${side}`, String(pieces), make("span", "unseen", " pieces"));
  const words = make("div", "who", make("strong", "", name), make("span", "clock"), make("span", "doing", state));
  return make("div", `seat card${active ? " active" : ""}`, words, count);
}
