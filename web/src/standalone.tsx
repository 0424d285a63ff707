// A page that holds one result and needs no server: a report, or the plots of `count` or `score`.
import { render } from "preact";
import { CountPlots } from "./pages/models/plots";
import { ScorePlots } from "./pages/models/score_plots";
import { Report } from "./report/report";
import { ThemeButton } from "./shell/theme";
import type { CountReport, Findings, ScoreReport } from "./types";

const { findings, count, score }: { findings?: Findings; count?: CountReport; score?: ScoreReport } = JSON.parse(
  document.getElementById("stored")?.textContent ?? "",
);
if (findings) document.title = `The topics of ${findings.name}`;

render(
  <>
    <header class="top">
      <strong>Topicsmith</strong>
      <span class="about" />
      <button type="button" class="quiet" onClick={() => print()}>
        Print
      </button>
      <ThemeButton />
    </header>
    <main>
      {findings && <Report findings={findings} />}
      {count && <CountPlots report={count} />}
      {score && <ScorePlots report={score} hasCodes />}
    </main>
  </>,
  document.getElementById("app") ?? document.body,
);
