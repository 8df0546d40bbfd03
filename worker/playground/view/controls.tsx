import { useId } from "preact/hooks";

export function Slider(props: {
  label: string;
  stops: readonly number[];
  value: number;
  usual: number;
  say(value: number): string;
  onChange(value: number | undefined): void;
}) {
  const { label, value, usual, say, onChange } = props;
  const stops = [...new Set([...props.stops, usual, value])].sort((a, b) => a - b);
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <span aria-hidden="true">{say(value)}</span>
      <input
        id={id}
        type="range"
        max={stops.length - 1}
        value={stops.indexOf(value)}
        aria-valuetext={say(value)}
        onInput={({ currentTarget }) => {
          const chosen = stops[currentTarget.valueAsNumber];
          onChange(chosen === usual ? undefined : chosen);
        }}
      />
    </div>
  );
}

export function Choice<Value>(props: {
  label: string;
  choices: readonly (readonly [Value | undefined, string])[];
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}) {
  const { label, choices, value, onChange } = props;
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex(([one]) => one === value)}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]![0])}
      >
        {choices.map(([, words], at) => (
          <option key={words} value={at}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}
