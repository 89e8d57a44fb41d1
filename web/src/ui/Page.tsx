import { text } from "../state/settings";
import { Header } from "./Header";
import { LevelCard } from "./LevelCard";
import { PasteCard } from "./PasteCard";
import { RulesCard } from "./RulesCard";
import { Stage } from "./Stage";
import { WiringCard } from "./WiringCard";

export function Page() {
  return (
    <>
      <Header />
      <main>
        <Stage />
        <div class="cards">
          <RulesCard />
          <WiringCard />
          <LevelCard />
          <PasteCard />
        </div>
      </main>
      <footer>
        <p>{text.value.keys}</p>
        <p>{text.value.footer}</p>
      </footer>
    </>
  );
}
