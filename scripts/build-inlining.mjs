// A step of asc. Compiled for size, `cap` takes 1.6 times as long and counting 3 times, since Node 20 inlines nothing
// in WASM. Compiled for speed, whole loops are copied. So what matters is inlined here, and asc then compiles for size.
import binaryen from "assemblyscript/binaryen";

/** The largest function that is always inlined, in instructions. At 19 `cap` is 5% slower, and at 30 it is no faster. */
const SMALL = 22;
/** The same for a function with one caller. */
const CALLED_ONCE = 1000;

export default class {
  /** @param {binaryen.Module} module */
  afterCompile(module) {
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(0);
    binaryen.setAlwaysInlineMaxSize(SMALL);
    binaryen.setOneCallerInlineMaxSize(CALLED_ONCE);
    binaryen.setFlexibleInlineMaxSize(0);
    module.optimize();
  }
}
