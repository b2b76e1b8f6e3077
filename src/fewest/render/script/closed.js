// Why a puzzle is impossible: every position that can be reached, and where each move from it ends.
import { changed, data, positions, refusal } from "./data.js";
import { add, element, enable, onPress } from "./dom.js";
import { Stage } from "./stage.js";

export class Closed {
  constructor() {
    this.node = 0;
    this.stage = new Stage(element("#closed-board"));
    element("#why").textContent = data.impossible;
    onPress("#closed-back", () => this.show(this.node - 1));
    onPress("#closed-next", () => this.show(this.node + 1));
  }

  show(node = this.node) {
    this.node = node;
    const { picture, attempts, targets } = positions[node];
    const place = `Position ${node + 1} of ${positions.length}`;
    this.stage.draw(picture, { label: place });
    element("#closed-place").textContent = place;
    enable("#closed-back", node > 0);
    enable("#closed-next", node < positions.length - 1);

    const ways = element("#ways");
    const hadFocus = ways.contains(document.activeElement);
    ways.replaceChildren();
    attempts.forEach((attempt, index) => {
      if (attempt.touched?.length === 0) return; // doing nothing is no way
      const button = add(add(ways, "li"), "button");
      if (attempt.fault === null) {
        button.textContent = `${attempt.words} leads to position ${targets[index] + 1}.`;
        button.onclick = () => this.show(targets[index]);
      } else {
        button.textContent = `✗ ${attempt.words} — ${refusal(attempt, "it")}`;
        button.className = "wrong";
        button.onclick = () => this.stage.draw(changed(picture, attempt.shapes), { marks: { faulty: attempt.faulty } });
      }
    });
    if (hadFocus) ways.querySelector("button")?.focus();
  }
}
