import { vi } from "vitest";
import { aiSdkSuite } from "./ai-sdk-suite.js";
import { meterSuite } from "./meter-suite.js";

vi.mock("ai", () => import("ai7"));

aiSdkSuite("v4");
meterSuite("v4");
