import { Feed } from "./feed.js";
import { Instance } from "./instance.js";

/** Memory never shrinks, so an instance that has grown past this is let go. Lower, large texts pay for fresh pages. */
const KEPT_MEMORY = 24 << 20;

/** Holds the instance that calls share. */
export class Slot {
  private current: Feed | undefined;

  constructor(private readonly module: WebAssembly.Module) {
    this.current = new Feed(new Instance(module));
  }

  get feed(): Feed {
    this.current ??= new Feed(new Instance(this.module));
    return this.current;
  }

  /** After a trap, or a huge text, the next call gets a new instance. */
  close(trapped: boolean): void {
    if (trapped || (this.current && this.current.instance.bytes.length > KEPT_MEMORY)) this.current = undefined;
  }
}
