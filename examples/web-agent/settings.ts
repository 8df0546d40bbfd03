// Which model answers. All of it but the key is kept in the browser.
import { useMemo, useState } from "react";
import { z } from "zod";
import { Notice } from "./notice.js";
import { useKept } from "./ui/use-kept.js";

export const WINDOWS = [3000, 8000, 32_000, 128_000];

export interface Settings {
  /** An SDK's base URL, such as `http://localhost:11434/v1`. Without one, the script answers. */
  url: string;
  model: string;
  key: string;
  window: number;
}

const Kept = z.object({ url: z.string(), model: z.string(), window: z.literal(WINDOWS) });

function parse(kept: string): z.infer<typeof Kept> {
  try {
    return Kept.parse(JSON.parse(kept));
  } catch {
    return { url: "", model: "", window: 8000 };
  }
}

export function useSettings(): [Settings, (settings: Settings) => void] {
  const [kept, keep] = useKept("localStorage", "pinfold-web-agent");
  const [key, setKey] = useState("");
  function change({ key, ...rest }: Settings): void {
    setKey(key);
    keep(JSON.stringify(rest));
  }
  return [useMemo(() => ({ ...parse(kept), key }), [kept, key]), change];
}

export const isScripted = ({ url }: Settings): boolean => url.trim() === "";

export function checkSettings(settings: Settings): void {
  if (isScripted(settings)) return;
  if (!/^https?:$/.test(URL.parse(settings.url)?.protocol ?? ""))
    throw new Notice("The model's URL must begin with http:// or https://.");
  if (/[^ -~]/.test(settings.key.trim()))
    throw new Notice("The API key holds a character that no key has. Paste it again.");
}
