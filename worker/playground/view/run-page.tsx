// A transcript: its audit above, and one of its requests below.
import type { Options } from "../../../src/index.js";
import type { Described } from "../engine/methods.js";
import { BillPanel } from "./bill.js";
import { Chart } from "./chart.js";
import { Copy } from "./copy.js";
import { useAnswer } from "./engine.js";
import { type Defaults, RunOptions } from "./options.js";
import type { Placed } from "./place.js";
import { RequestPanel } from "./request.js";
import { Glossary, Misses, Summary, WholeFile } from "./summary.js";
import { Overflows, ProseHint } from "./warnings.js";

interface Props extends Placed {
  readonly defaults: Defaults;
  readonly run: Described["runs"][number];
}

export function RunPage({ place, onMove, defaults, run: { index: run, source, hasUsage } }: Props) {
  const { options, picked, prices } = place;
  const isRequest = source === "request";
  const setOptions = (options: Options): void => onMove({ options });
  const pick = (picked: number): void => onMove({ picked });
  const { answer: audit, error, busy, progress } = useAnswer("audit", { run, options, prices });
  const series = audit?.series ?? [];
  const at = Math.max(
    0,
    series.findLastIndex(({ step }) => step <= picked),
  );
  const subject = { run, options, messages: series[at]?.messages, recorded: audit?.recorded };

  return (
    <>
      {hasUsage && audit && (
        <BillPanel audit={audit} busy={busy} prices={prices} onPrices={(prices) => onMove({ prices })} />
      )}
      <div class="overview">
        <section class="panel" aria-label="All requests" aria-busy={busy} tabIndex={-1}>
          {busy && <progress aria-label="Replaying" value={progress ?? 0} />}
          {error && <p role="alert">{error}</p>}
          {!audit && !error && <p class="note">Replaying…</p>}
          {audit && (
            <>
              <Summary audit={audit} cached={options.cache !== false} />
              {audit.total.runs > 1 && <WholeFile total={audit.total} isBilled={hasUsage} />}
              {audit.isAllProse && isRequest && !options.format && (
                <ProseHint options={options} onChange={setOptions} />
              )}
              <Chart series={series} window={options.window} budget={audit.budget} at={at} onPick={pick} />
              <Overflows audit={audit} window={options.window} />
              <Misses audit={audit} onPick={pick} />
              <Glossary command={audit.command} />
            </>
          )}
        </section>
        <section class="panel options" aria-label="Options">
          <RunOptions options={options} defaults={defaults} onChange={setOptions} offersProse={isRequest} />
          {audit && <Copy subject={subject} />}
        </section>
      </div>
      {audit && <RequestPanel subject={subject} audit={audit} at={at} onPick={pick} onChange={setOptions} />}
    </>
  );
}
