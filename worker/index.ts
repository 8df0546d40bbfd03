import { warmUp } from "./warm-up.js";

warmUp();

export { app as default } from "./app.js";
export { ConversationObject } from "./conversations/object.js";
