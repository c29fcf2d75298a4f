// An endgame against the solver.

import { bindGame, fan, OwnHand, spell } from "./cards.js";
import { button, element, figure, Panel } from "./panel.js";
import type { Ending } from "./referee.js";
import { state, update } from "./state.js";
import { nameOf, words } from "./words.js";

function verdict({ winner, won, hint }: Ending): string {
  if (winner) return won ? words().won : words().lost;
  return hint ? words().canWin : words().cannotWin;
}

function showEnding(panel: Panel, ending: Ending, made: string[]): void {
  const [own, ...others] = ending.hands;
  const choose = (choice: string) => update({ played: [...made, choice].join() });
  const hand = new OwnHand(own);
  const pass = button("pass", words().pass, () => choose("pass"));
  const play = button("play", words().play, () => hand.raised.length > 0 && choose(hand.raised.join(" ")));
  const hint = button("hint", words().hint, () => {
    hand.raise(ending.hint!.cards);
    (ending.hint!.cards.length > 0 ? play : pass).focus();
  });
  hand.onEnter = () => play.click();
  const undo = button("undo", words().undo, () => update({ played: made.slice(0, -1).join() }));
  [play.disabled, pass.disabled] = [!!ending.winner, !ending.mayPass];
  [hint.disabled, undo.disabled] = [!ending.hint, made.length === 0];

  const seats = others.map((cards, index) => figure(fan(cards), words().seat(index + 2)));
  const table = figure(fan(ending.table?.cards ?? []), ending.table ? words().table : words().lead);
  const log = ending.history.map(({ seat, kind, cards }) =>
    element("li", "", `${seat === 1 ? words().you : words().seat(seat)}: ${cards.map(spell).join(" ") || nameOf(kind)}`),
  );
  panel.show(
    element("p", "headline", verdict(ending)),
    element(
      "div",
      "felt",
      element("div", "seats", ...seats, figure(hand.element, words().you)),
      element("div", "table", ending.winner ? "" : table),
    ),
    element("div", "actions", play, pass, hint, undo),
    element("p", "error", ending.refused ? words().refused : ""),
    element("ol", "log", ...log),
  );
}

export function startEndgames(): void {
  const panel = new Panel("endgames");
  const game = () => ({ name: state.ending, level: state.endingLevel });
  const setUp = (hands: string[][]) => update({ seats: hands.map((hand) => hand.join(" ")).join(" / "), played: "" });
  bindGame(panel, ["ending", "endingLevel"], { except: ["tichu"], more: { played: "" } });
  panel.bind("seats", { played: "" });
  panel.part(".deal").onclick = () => panel.ask("deal", game(), 2, 11).then(setUp, panel.fail.bind(panel));
  panel.part(".restart").onclick = () => update({ played: "" });

  panel.answers(["ending", "endingLevel", "seats", "played"], async () => {
    const choices = state.played.split(",").filter(Boolean);
    const ending = await panel.ask("endgame", game(), state.seats, choices);
    showEnding(panel, ending, choices.slice(0, ending.history.filter(({ seat }) => seat === 1).length));
  });
}
