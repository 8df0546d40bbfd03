// The flags in `OpenText.failures`.
export * from "../../assembly/portable/flags.ts";
