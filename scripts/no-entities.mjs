// Takes the place of `entities/decode` in the bundles. htmlparser2 imports its table of 16 KB even where the option
// `decodeEntities: false` says that it will not be used. src/parse/html/entities.ts decodes instead.
export class EntityDecoder {}
export const DecodingMode = {};
export const htmlDecodeTree = undefined;
export const xmlDecodeTree = undefined;
