// A transcript: its audit above, and one of its requests below.
import type { Options } from "../../../src/index.js";
import { BillPanel } from "./bill.js";
import { Chart } from "./chart.js";
import { Copy } from "./copy.js";
import { useAnswer } from "./engine.js";
import { type Defaults, RunOptions } from "./options.js";
import type { Placed } from "./place.js";
import { RequestPanel } from "./request.js";
import { Glossary, Misses, Summary } from "./summary.js";
import { Overflows, ProseHint } from "./warnings.js";

interface Props extends Placed {
  readonly defaults: Defaults;
  readonly isRequest: boolean;
  readonly hasUsage: boolean;
}

export function RunPage({ place, onMove, defaults, isRequest, hasUsage }: Props) {
  const { run, options, picked } = place;
  const setOptions = (options: Options): void => onMove({ options });
  const pick = (picked: number): void => onMove({ picked });
  const { answer: audit, error, busy, progress } = useAnswer("audit", { run, options });
  const series = audit?.series ?? [];
  const at = Math.max(
    0,
    series.findLastIndex(({ step }) => step <= picked),
  );
  const subject = { run, options, messages: series[at]?.messages };

  return (
    <>
      {hasUsage && <BillPanel run={run} options={options} />}
      <div class="overview">
        <section class="panel" aria-label="All requests" aria-busy={busy}>
          {busy && <progress aria-label="Replaying" value={progress ?? 0} />}
          {error && <p role="alert">{error}</p>}
          {audit && (
            <>
              <Summary audit={audit} cached={options.cache !== false} />
              {audit.isAllProse && isRequest && !options.format && (
                <ProseHint options={options} onChange={setOptions} />
              )}
              <Chart series={series} window={options.window} budget={audit.budget} at={at} onPick={pick} />
              <Overflows audit={audit} window={options.window} />
              <Misses audit={audit} onPick={pick} />
              <Glossary />
            </>
          )}
        </section>
        <section class="panel options" aria-label="Options">
          <RunOptions options={options} defaults={defaults} onChange={setOptions} offersProse={isRequest} />
          <Copy subject={subject} />
        </section>
      </div>
      {audit && <RequestPanel subject={subject} audit={audit} at={at} onPick={pick} onChange={setOptions} />}
    </>
  );
}
