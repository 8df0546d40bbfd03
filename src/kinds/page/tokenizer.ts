// htmlparser2's tokenizer goes to the end of a text or of a quoted value one character at a time. `indexOf` is several
// times as fast. This leans on private names, which is safe because the package is bundled at its locked version.
import { Tokenizer } from "htmlparser2";

interface Internals extends Pick<Tokenizer, "write" | "end"> {
  readonly buffer: string;
  index: number;
}

const Base = Tokenizer as unknown as new (...given: ConstructorParameters<typeof Tokenizer>) => Internals;

/** For a page that is written in one piece. */
export class SkippingTokenizer extends Base {
  /** Goes to the next `code` and says so, or else to the last character. */
  fastForwardTo(code: number): boolean {
    const at = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = at < 0 ? this.buffer.length - 1 : at;
    return at >= 0;
  }
}
