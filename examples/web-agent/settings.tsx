import type { Endpoint } from "./models.js";
import { fieldsOf, parseOrSkip } from "./reply.js";

export interface Settings extends Endpoint {
  window: number;
}

const STORED = "pinfold-web-agent";
const WINDOWS = [3000, 8000, 32_000, 128_000];

export function loadSettings(): Settings {
  const { url = "", model = "", window } = fieldsOf(parseOrSkip(localStorage.getItem(STORED) ?? ""));
  return { url: String(url), model: String(model), window: WINDOWS.find((size) => size === window) ?? 8000, key: "" };
}

interface Props {
  settings: Settings;
  /** The agent is at work, with the window that it began with. */
  locked: boolean;
  onChange(settings: Settings): void;
}

export function SettingsForm({ settings, locked, onChange }: Props) {
  function set(more: Partial<Settings>): void {
    localStorage.setItem(STORED, JSON.stringify({ ...settings, ...more, key: undefined }));
    onChange({ ...settings, ...more });
  }
  const field = (name: keyof Endpoint, label: string, placeholder: string) => (
    <label>
      {label}
      <input
        {...(name === "key" ? { type: "password" } : { type: "text" })}
        value={settings[name]}
        placeholder={placeholder}
        autocomplete="off"
        onInput={({ currentTarget }) => set({ [name]: currentTarget.value })}
      />
    </label>
  );
  return (
    <details class="settings">
      <summary>
        {settings.url.trim()
          ? `Model: ${settings.model} at ${settings.url}`
          : "Scripted model, not an AI. Connect a real one"}
      </summary>
      <div>
        {field("url", "OpenAI-compatible URL", "empty for the script")}
        {field("model", "Model name", "")}
        {field("key", "API key", "never stored")}
        <label>
          Window
          <select
            disabled={locked}
            value={settings.window}
            onChange={({ currentTarget }) => set({ window: Number(currentTarget.value) })}
          >
            {WINDOWS.map((size) => (
              <option key={size} value={size}>
                {size.toLocaleString("en-US")} tokens
              </option>
            ))}
          </select>
        </label>
      </div>
    </details>
  );
}
