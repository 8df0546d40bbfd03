// The names under which asc calls the arena. Biome cannot parse their decorators, so they stand alone here.
import { allocate, reallocate } from "./arena";

@global export function __new(size: usize, id: u32): usize { return allocate(size, id); }
@global export function __renew(old: usize, size: usize): usize { return reallocate(old, size); }
@global export function __link(parent: usize, child: usize, expectMultiple: bool): void {}
@global export function __visit(object: usize, cookie: u32): void {}
