// HTML's character references. The standard's 2,125 names would add 7 KB to the bundle, so this has those of HTML 4 and a
// few signs. Any other name stays as written, which a model can read.

/** In the order of their code points. A number gives the code point where it is not the next one. */
const NAMES = `34quot 38amp apos 60lt 62gt 160nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg
plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde
Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml
times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave
eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc
uuml yacute thorn yuml 338OElig oelig 352Scaron scaron 376Yuml 402fnof 710circ 732tilde 913Alpha Beta Gamma Delta
Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho 931Sigma Tau Upsilon Phi Chi Psi Omega 945alpha beta
gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf sigma tau upsilon phi chi psi omega
977thetasym upsih 982piv 8194ensp emsp 8201thinsp 8204zwnj zwj lrm rlm 8211ndash mdash 8216lsquo rsquo sbquo 8220ldquo
rdquo bdquo 8224dagger Dagger bull 8230hellip 8240permil 8242prime Prime 8249lsaquo rsaquo 8254oline 8260frasl 8364euro
8465image 8472weierp 8476real 8482trade 8501alefsym 8592larr uarr rarr darr harr 8629crarr 8656lArr uArr rArr dArr hArr
8704forall 8706part exist 8709empty 8711nabla isin notin 8715ni 8719prod 8721sum minus 8727lowast 8730radic 8733prop
infin 8736ang 8743and or cap cup int 8756there4 8764sim 8773cong 8776asymp 8800ne equiv 8804le ge 8834sub sup nsub
8838sube supe 8853oplus 8855otimes 8869perp 8901sdot 8968lceil rceil lfloor rfloor 9674loz 9733starf star 9742phone
9824spades 9827clubs 9829hearts diams 10003check 10007cross 10216lang rang`;
const REFERENCE = /&(?:#(\d+|x[\da-f]+)|([a-z][a-z\d]*))(;?)/gi;
/** The numbers from 128 to 159 are read as Windows-1252. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

let points: Map<string, number> | undefined;

function pointOf(name: string): number | undefined {
  if (!points) {
    points = new Map();
    let point = 0;
    for (const [, number, known] of NAMES.matchAll(/(\d*)(\w+)/g)) {
      point = Number(number) || point + 1;
      points.set(known!, point);
    }
  }
  return points.get(name);
}

function character(point: number): string {
  const isInvalid = point === 0 || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff);
  return isInvalid ? "\ufffd" : (WINDOWS[point - 128] ?? String.fromCodePoint(point));
}

export function decode(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(REFERENCE, (written, digits: string | undefined, name: string, semicolon: string, at: number) => {
    if (digits) return character(Number(`0${digits}`));
    const point = pointOf(name);
    // Latin-1's names need no semicolon, but in an address `&copy=1` is a parameter.
    return point && (semicolon || (point < 256 && text[at + written.length] !== "=")) ? character(point) : written;
  });
}
