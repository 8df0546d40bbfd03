// What the scanner calls, in either back end. asc drops a path's ".ts" only in an import, so nothing is re-exported.
import { listFailures } from "./failures.ts";
import { cutLog, listFailureLines, listLinesOfLines, showLine } from "./log/index.ts";
import { listStarts } from "./starts.ts";
import { listStems } from "./stems.ts";
import { weighUpTo } from "./weigh.ts";

export { cutLog, listFailureLines, listFailures, listLinesOfLines, listStarts, listStems, showLine, weighUpTo };
