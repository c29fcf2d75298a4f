import { startDeals } from "./deals.js";
import { startEndgames } from "./endgames.js";
import { startHands } from "./hands.js";
import { startSheets } from "./sheets.js";
import { state, update, watch } from "./state.js";
import { words } from "./words.js";

watch(["language"], () => {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  for (const place of document.querySelectorAll<HTMLElement>("[data-say]")) {
    place.textContent = Reflect.get(words(), place.dataset.say!);
  }
});
document.getElementById("language")!.onclick = () => update({ language: state.language === "zh" ? "en" : "zh" });

startDeals();
startHands();
startSheets();
startEndgames();
