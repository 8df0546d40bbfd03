// Text becomes one code byte for each UTF-16 unit: ASCII is itself, and the rest is looked up in CODES. The other
// kernels then see 16 units in a vector, and their offsets are JavaScript's own.
import { CODES } from "./memory";

const REPLACEMENT = 0xfffd;

function codeOf(unit: i32): u8 {
  return load<u8>(CODES + unit);
}

const LAST_BYTE: usize = memory.data<u16>([0xff]);

/** Sixteen units as bytes, where each past 0xff becomes that. */
function lowBytes(units: usize, lastByte: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.min_u(v128.load(units), lastByte), i16x8.min_u(v128.load(units, 16), lastByte));
}

/** Simply: `out[i] = CODES[units[i]]`. ASCII only loses its high byte, and the few other units are looked up. */
export function narrowUtf16(units: usize, count: i32, out: usize): void {
  const lastByte = v128.load16_splat(LAST_BYTE);
  for (let from = units, to = out, end = out + count; to < end; from += 64, to += 32) {
    const first = lowBytes(from, lastByte);
    const second = lowBytes(from + 32, lastByte);
    v128.store(to, first);
    v128.store(to, second, 16);
    if (i8x16.bitmask(v128.or(first, second)) === 0) continue;
    for (let wide = i8x16.bitmask(first) | (i8x16.bitmask(second) << 16); wide !== 0; wide &= wide - 1) {
      store<u8>(to + ctz(wide), codeOf(load<u16>(from + (ctz(wide) << 1))));
    }
  }
}

/** Decodes as TextDecoder does, each broken sequence giving one U+FFFD. Gives the number of units. */
export function narrowUtf8(bytes: usize, length: i32, out: usize): i32 {
  const end = bytes + length;
  let from = bytes;
  let to = out;
  while (from < end) {
    const block = v128.load(from);
    v128.store(to, block);
    const high = i8x16.bitmask(block);
    if (high === 0 && from + 16 <= end) {
      from += 16;
      to += 16;
      continue;
    }
    const ascii = min(ctz(high), i32(end - from));
    from += ascii;
    to += ascii;
    while (from < end && load<i8>(from) < 0) {
      const lead = i32(load<u8>(from++));
      let missing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      let point = lead & (0x3f >> missing);
      // The second byte's range rules out overlong forms, surrogates and points past U+10FFFF.
      let least = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
      let most = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
      for (const valid = lead >= 0xc2 && lead <= 0xf4; valid && missing > 0 && from < end; missing--) {
        const next = i32(load<u8>(from));
        if (next < least || next > most) break;
        point = (point << 6) | (next & 0x3f);
        least = 0x80;
        most = 0xbf;
        from++;
      }
      if (missing > 0) point = REPLACEMENT;
      if (point > 0xffff) {
        store<u8>(to++, codeOf(0xd7c0 + (point >> 10)));
        point = 0xdc00 | (point & 0x3ff);
      }
      store<u8>(to++, codeOf(point));
    }
  }
  return i32(to - out);
}
