// The two players, with how many pieces each has and whose turn it is.

import { byId, make, outdated } from "./dom.js";

/** @import { Seat } from "./types.js" */

/** @param {Seat[]} seats */
export function drawPlayers(seats) {
  const element = byId("players");
  if (outdated(element, seats)) element.replaceChildren(...seats.map(card));
}

/** @param {Seat} seat */
function card({ side, name, pieces, state, active }) {
  const count = make("span", `count ${side}`, String(pieces), make("span", "unseen", " pieces"));
  const words = make("div", "who", make("strong", "", name), make("span", "", state));
  return make("div", `seat card${active ? " active" : ""}`, words, count);
}
