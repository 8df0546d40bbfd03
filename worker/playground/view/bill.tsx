// What the run was charged, what each preset would have made of that, and where the money went.
import { useState } from "preact/hooks";
import type { Bill, Prices } from "../../../src/index.js";
import type { Replayed } from "../engine/replay.js";
import { Figure } from "./summary.js";
import { change, counted, dollars } from "./words.js";

const LISTED_PARTS = 6;
const PARTS: Readonly<Record<keyof Bill["parts"], string>> = {
  opening: "System text, tools and first messages",
  output: "Output",
  pauses: "Caches lost to pauses",
  cacheMisses: "Caches lost otherwise",
  conversation: "Later messages and calls",
};

function Parts({ bill }: { bill: Bill }) {
  const named: [string, number][] = [
    ...Object.entries(PARTS).map(([part, name]): [string, number] => [name, bill.parts[part as keyof Bill["parts"]]]),
    ...Object.entries(bill.results).map(([tool, amount]): [string, number] => [`Results of ${tool}`, amount]),
  ];
  const parts = named.filter(([, amount]) => amount > 0).sort((a, b) => b[1] - a[1]);
  const rest = parts.splice(LISTED_PARTS).reduce((sum, [, amount]) => sum + amount, 0);
  if (rest > 0) parts.push(["The rest", rest]);
  return (
    <table class="parts" aria-label="Where the money went">
      <tbody>
        {parts.map(([name, amount]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <meter aria-label="Share" value={amount} max={bill.dollars} />
            </td>
            <td>{dollars(amount, bill.dollars)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  readonly audit: Replayed;
  readonly busy: boolean;
  readonly prices: Prices | undefined;
  onPrices(prices: Prices | undefined): void;
}

function PriceForm({ audit: { unknown: models }, prices, onPrices: onChange }: Props) {
  const [typed] = useState(prices);
  function read(form: HTMLFormElement): void {
    const given = new FormData(form);
    onChange(
      form.checkValidity() ? { input: Number(given.get("input")), output: Number(given.get("output")) } : undefined,
    );
  }
  return (
    <form class="warning prices" onInput={({ currentTarget }) => read(currentTarget)}>
      No price is known for {models.join(", ")}, so its requests are left out until you give the dollars for a million
      tokens.
      {(["input", "output"] as const).map((name) => (
        <label key={name}>
          Price of {name} <input type="number" name={name} defaultValue={typed?.[name]} min={0} step="any" required />
        </label>
      ))}
    </form>
  );
}

export function BillPanel(props: Props) {
  const { bill, unknown } = props.audit;
  return (
    <section class="panel bill" aria-label="The bill" aria-busy={props.busy}>
      {bill.requests === 0 && unknown.length === 0 && (
        <p class="note">The requests of this run are billed with an earlier run of the file, which records them too.</p>
      )}
      {bill.requests > 0 && (
        <>
          <div>
            <dl class="figures">
              <Figure
                name="The bill"
                value={dollars(bill.dollars, bill.dollars)}
                detail={`for ${counted(bill.requests, "request")}`}
              />
              {bill.withoutPinfold !== bill.dollars && (
                <Figure
                  name="Without pinfold"
                  value={dollars(bill.withoutPinfold, bill.dollars)}
                  detail="an estimate"
                />
              )}
              {Object.entries(bill.presets).map(([preset, { dollars: after, recalls }]) => (
                <Figure
                  key={preset}
                  name={`With ${preset}`}
                  value={dollars(after, bill.dollars)}
                  detail={`${change(bill.withoutPinfold, after, 1)}, ${counted(recalls, "recall")}`}
                />
              ))}
            </dl>
            <p class="note">
              The usage that the log records, at API list prices, with output and the log's own pauses. A preset is
              charged the recall tool, and one more request, a recall, whenever it hides what the next action needs.
            </p>
          </div>
          <Parts bill={bill} />
        </>
      )}
      {unknown.length > 0 && <PriceForm {...props} />}
    </section>
  );
}
