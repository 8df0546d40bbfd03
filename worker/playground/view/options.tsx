// The controls. Only what the user has set is in the options, so that the copied code says no more than it must.
import { useRef } from "preact/hooks";
import type { Options } from "../../../src/index.js";
import type { Described } from "../engine/methods.js";
import { Choice, Slider } from "./controls.js";
import { counted, number } from "./words.js";

export type Defaults = Described["defaults"];

interface Props {
  readonly options: Options;
  readonly defaults: Defaults;
  onChange(options: Options): void;
}

const NONE = Number.POSITIVE_INFINITY;
const WINDOWS = [4, 5, 6.5, 8, 12, 16, 24, 32, 48, 64, 96, 128, 200, 272, 400, 1000].map((size) => size * 1000);
const CAPS = [100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000, 8000, 15_000];
const FILE_LIMITS = [250, 500, 1000, 2000, 4000, 8000, 16_000, 25_000, 50_000];
const KEPT_STEPS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

const inTokens = (value: number): string => (value === NONE ? "no limit" : `${number(value)} tokens`);

function bind<Key extends keyof Options>({ options, onChange }: Props, key: Key) {
  return { value: options[key], onChange: (value: Options[Key]) => onChange({ ...options, [key]: value }) };
}

const usualFor = ({ defaults, options }: Props) => defaults[options.preset ?? "balanced"];

function bindNumber(props: Props, key: "capTokens" | "maxFileTokens" | "keepSteps" | "window") {
  const usual = key === "window" ? NONE : usualFor(props)[key];
  return { ...bind(props, key), value: props.options[key] ?? usual, usual };
}

/** A preset's limit yields where a cut would not pay. One that the user sets does not. */
function LimitSlider(props: Props & { label: string; stops: readonly number[]; of: "capTokens" | "maxFileTokens" }) {
  const bound = bindNumber(props, props.of);
  const say = (value: number): string =>
    value === bound.usual && value !== NONE ? `${number(value)} if it pays` : inTokens(value);
  return <Slider label={props.label} stops={props.stops} say={say} {...bound} />;
}

const PRESETS = [
  [undefined, "balanced"],
  ["safe", "safe: hide only to fit"],
  ["lean", "lean: hides more"],
] as const;
const FOLDS = [
  ["auto", "when it pays, or to fit"],
  ["pressure", "only to fit"],
  ["never", "never"],
] as const;
const RESERVES = [
  [undefined, "as the request asks"],
  ...[0, 1000, 4000, 8000, 16_000, 32_000].map((size) => [size, inTokens(size)] as const),
] as const;
const SWITCH = [
  [undefined, "on"],
  [false, "off"],
] as const;
const THINKING = [
  [undefined, "as the model needs"],
  ["keep", "keep"],
  ["strip", "strip at a fold"],
] as const;
const ACTIONS = [
  [undefined, "tool calls"],
  ["text-protocol", "written in prose"],
] as const;

const LAZY = [
  [undefined, "all declared"],
  [true, "lazy: loaded by need"],
] as const;

export function SizeOptions(props: Props) {
  const { options, onChange } = props;
  // What the user had set would go over the new preset, and hide what it does.
  const unset = { capTokens: undefined, maxFileTokens: undefined, keepSteps: undefined, fold: undefined };
  return (
    <>
      <Choice
        label="Preset"
        choices={PRESETS}
        value={options.preset}
        onChange={(preset) => onChange({ ...options, ...unset, preset })}
      />
      <Slider label="Window" stops={WINDOWS} say={inTokens} {...bindNumber(props, "window")} />
      <LimitSlider label="Cap: logs, searches" stops={CAPS} of="capTokens" {...props} />
      <LimitSlider label="Cap: the rest" stops={FILE_LIMITS} of="maxFileTokens" {...props} />
    </>
  );
}

export function RunOptions(props: Props & { offersProse: boolean }) {
  const { options, onChange } = props;
  const { foldAt } = options;
  const usualFold = usualFor(props).fold;
  const folding = useRef<HTMLDivElement>(null);
  function clearFolds(): void {
    // The button is about to go.
    folding.current!.querySelector("select")!.focus();
    onChange({ ...options, foldAt: undefined });
  }
  return (
    <>
      <SizeOptions {...props} />
      <Slider
        label="Keep the newest"
        stops={KEPT_STEPS}
        say={(steps) => counted(steps, "step")}
        {...bindNumber(props, "keepSteps")}
      />
      <div ref={folding}>
        <Choice
          label="Fold"
          choices={FOLDS}
          value={options.fold ?? usualFold}
          onChange={(fold) => onChange({ ...options, fold: fold === usualFold ? undefined : fold })}
        />
      </div>
      {foldAt && (
        <p class="note">
          Also asked for after step {foldAt.join(", ")}.{" "}
          <button type="button" class="link" onClick={clearFolds}>
            Clear
          </button>
        </p>
      )}
      <details>
        <summary>More options</summary>
        <Choice
          label="Tools"
          choices={LAZY}
          value={options.tools?.["*"]?.lazy}
          onChange={(lazy) => onChange({ ...options, tools: lazy ? { "*": { lazy } } : undefined })}
        />
        <Choice label="Room for the reply" choices={RESERVES} {...bind(props, "reserve")} />
        <Choice label="Prompt cache" choices={SWITCH} {...bind(props, "cache")} />
        <Choice label="Packing" choices={SWITCH} {...bind(props, "pack")} />
        <Choice label="Thinking" choices={THINKING} {...bind(props, "thinking")} />
        {props.offersProse && <Choice label="Actions are" choices={ACTIONS} {...bind(props, "format")} />}
      </details>
    </>
  );
}
