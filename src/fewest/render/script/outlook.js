// How far a game is from the goal, read off the graph in the page.
import { anywhere, positions } from "./data.js";
import { costOf, nodeOf } from "./diary.js";

/** @typedef {{left: number, best?: Attempt}} Outlook `left` is Infinity if the goal is out of reach. */

/** The least cost still to pay, and a move that begins such a way. @param {Play} play @returns {Outlook} */
export function outlook(play) {
  if (anywhere.length) return inAnyOrder(play.made);
  const { left, attempts, targets } = positions[nodeOf(play)];
  const best = targets.findIndex((to, index) => (positions[to].left ?? Infinity) + attempts[index].cost === left);
  return { left: left ?? Infinity, best: attempts[best] };
}

/** The cheapest path on which the moves made are free, and no other move touches their pieces.
 * @param {Attempt[]} made @returns {Outlook} */
function inAnyOrder(made) {
  const touched = new Set(made.flatMap((attempt) => attempt.touched));
  /** @type {Outlook[]} */
  const known = [];

  /** @param {number} node @returns {Outlook} */
  function from(node) {
    if (known[node]) return known[node];
    const { left, attempts, targets } = positions[node];
    known[node] = { left: left === 0 ? 0 : Infinity };
    attempts.forEach((attempt, index) => {
      const isMade = made.includes(attempt);
      if (!isMade && attempt.touched?.some((name) => touched.has(name))) return;
      const onward = from(targets[index]);
      const way = isMade ? onward : { left: onward.left + attempt.cost, best: attempt };
      if (way.left < known[node].left) known[node] = way;
    });
    return known[node];
  }
  return from(0);
}

/** How many moves were made before the first that put the least cost out of reach, or -1. @param {Play} play */
export function beforeTheWaste(play) {
  return play.made.findIndex((_, index) => {
    const made = play.made.slice(0, index + 1);
    const { left } = outlook({ ...play, made, trail: play.trail.slice(0, index + 2) });
    return costOf(made) + left > (positions[0].left ?? Infinity);
  });
}
