import { type Settings, WINDOWS } from "../settings.js";

export function SettingsForm({ settings, onChange }: { settings: Settings; onChange(settings: Settings): void }) {
  const field = (name: "url" | "model" | "key", label: string, placeholder: string) => (
    <label>
      {label}
      <input
        type={name === "key" ? "password" : "text"}
        value={settings[name]}
        placeholder={placeholder}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        onChange={({ target }) => onChange({ ...settings, [name]: target.value })}
      />
    </label>
  );
  return (
    <section className="settings">
      <h2>Connect a real model</h2>
      {field("url", "OpenAI-compatible URL", "Empty for the script")}
      {field("model", "Model name", "")}
      {field("key", "API key", "Never stored")}
      <label>
        Window
        <select value={settings.window} onChange={({ target }) => onChange({ ...settings, window: +target.value })}>
          {WINDOWS.map((size) => (
            <option key={size} value={size}>
              {size.toLocaleString("en-US")} tokens
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}
