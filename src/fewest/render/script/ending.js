// The end of a game: the cheer, and the moves as text.
import { amount, data, positions } from "./data.js";
import { costOf, diary } from "./diary.js";
import { add, allowed, element, field } from "./dom.js";
import { beforeTheWaste } from "./outlook.js";

const CONFETTI = 70;

export const hintsTaken = () => `${diary.hinted.length} ${diary.hinted.length === 1 ? "hint" : "hints"}`;

/** @param {Play} play @param {boolean} isNews whether the game has only now been won */
export function celebrate(play, isNews) {
  const [spent, fewest] = [costOf(play.made), positions[0].left ?? 0];
  const beside = spent === fewest ? "That is the fewest possible." : `The fewest is ${fewest.toLocaleString("en")}.`;
  element("#cheer").textContent = spent === fewest ? "★★★ Perfect!" : "★ You did it!";
  element("#result").textContent = `Done with ${amount(spent)}. ${beside} You took ${hintsTaken()}.`;
  element("#review").hidden = spent === fewest;
  element("#review").textContent = `Review from ${data.noun} ${beforeTheWaste(play) + 1}`;
  element("#win").hidden = false;
  if (!isNews) return;
  element("#win").focus();
  if (allowed(1)) throwConfetti();
}

function throwConfetti() {
  const sky = element("#confetti");
  for (let index = 0; index < CONFETTI; index++) {
    const scrap = add(sky, "i");
    Object.assign(scrap.style, { left: `${100 * Math.random()}%`, background: `hsl(${index * 47} 85% 58%)` });
    const fall = `translate(${120 * Math.random() - 60}px, ${sky.offsetHeight}px) rotate(${3 * Math.random()}turn)`;
    const timing = { duration: 1300 + 1200 * Math.random(), delay: 500 * Math.random(), easing: "ease-in" };
    scrap.animate({ transform: ["none", fall] }, timing).onfinish = () => scrap.remove();
  }
}

/** Where the browser keeps its clipboard shut, the text is selected instead. @param {string} button */
export async function copyMoves(button) {
  const written = field("#written");
  try {
    await navigator.clipboard.writeText(written.value);
    element(button).textContent = "Copied";
    setTimeout(() => Object.assign(element(button), { textContent: "Copy the moves" }), 2000);
  } catch {
    element("#moves").setAttribute("open", "");
    written.focus();
    written.select();
  }
}
