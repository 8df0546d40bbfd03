import { aiSdkSuite } from "./ai-sdk-suite.js";
import { meterSuite } from "./meter-suite.js";

aiSdkSuite("v3");
meterSuite("v3");
