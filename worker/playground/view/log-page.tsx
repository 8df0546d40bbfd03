// A plain log, under `cap`.
import { useMemo } from "preact/hooks";
import { Comparison } from "./comparison.js";
import { Copy } from "./copy.js";
import { useAnswer } from "./engine.js";
import { CapSlider, type Defaults } from "./options.js";
import type { Placed } from "./place.js";
import { Figure } from "./summary.js";
import { change, number } from "./words.js";

export function LogPage({ defaults, place, onMove }: { defaults: Defaults } & Placed) {
  const { capTokens = defaults.balanced.capTokens } = place.options;
  // `cap` has a default of its own, so the slider's value is always given.
  const options = useMemo(() => ({ capTokens }), [capTokens]);
  const { answer: entry, error, busy } = useAnswer("log", options);
  const subject = { run: 0, options };
  const [before, after] = entry?.tokens ?? [0, 0];
  const pairs = entry?.blocks.flatMap((block) => (block.kind === "kept" ? block.pairs : [])) ?? [];
  const omitted = entry?.blocks.reduce((sum, block) => sum + (block.kind === "gap" ? block.count : 0), 0) ?? 0;
  return (
    <>
      <div class="overview">
        <section class="panel" aria-label="The log" aria-busy={busy}>
          {busy && <progress aria-label="Cutting" />}
          {error && <p role="alert">{error}</p>}
          {entry && (
            <dl class="figures">
              <Figure name="Tokens" value={change(before, after)} detail={`${number(before)} → ${number(after)}`} />
              <Figure name="Lines omitted" value={number(omitted)} detail="each gap is marked" />
              <Figure
                name="Lines pinned"
                value={number(pairs.filter(({ pinned }) => pinned).length)}
                detail="failures, wherever they stand"
              />
            </dl>
          )}
        </section>
        <section class="panel options" aria-label="Options">
          <CapSlider options={options} defaults={defaults} onChange={(options) => onMove({ options })} />
          <Copy subject={subject} />
        </section>
      </div>
      <section class="panel" aria-label="Truth and view" aria-busy={busy}>
        {entry && <Comparison subject={subject} rows={[{ title: "Log", entries: [entry] }]} />}
      </section>
    </>
  );
}
