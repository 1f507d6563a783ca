// English collation and number grouping. The engine has no Intl, and an order decides pipeline keys.

/** In the order of the Unicode root collation. Digits follow these, and then letters. */
const SYMBOLS =
  "\t\n\v\f\r _-\u2013\u2014,;:!\u00a1?\u00bf.'\u2018\u2019\"\u201c\u201d\u00ab\u00bb()[]{}\u00a7@*/\\&#%`^\u00b0\u00a9\u00ae+\u00b1\u00f7\u00d7<=>|~\u00a2$\u00a3\u00a5\u20ac";
const ACCENTS =
  "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304\u0335\u0309\u031b\u0323";
const OTHER_ACCENT = "\u036f";

/** Letters that sort as accented ones, although Unicode does not decompose them. */
const SPELLINGS = {
  ß: `s${OTHER_ACCENT}s`,
  æ: `a${OTHER_ACCENT}e`,
  œ: `o${OTHER_ACCENT}e`,
  ð: `d${OTHER_ACCENT}`,
  đ: "d\u0335",
  ħ: "h\u0335",
  ł: "l\u0335",
  ø: "o\u0338",
};

const [SYMBOL, OTHER_SYMBOL, DIGIT, LETTER] = [0, 1, 2, 3];

/** Three lists of weights: for the letters, for their accents, and for their case. */
function sortKey(string, { numeric, caseFirst }) {
  const key = [[], [], []];
  const text = string.normalize("NFKD");
  const known = tokenKeys[Number(caseFirst === "upper")];
  for (const token of numeric ? (text.match(/\d+|[^]/gu) ?? []) : text) {
    if (!known.has(token)) known.set(token, tokenKey(token, caseFirst));
    const weights = known.get(token);
    for (let level = 0; level < key.length; level++) key[level].push.apply(key[level], weights[level]);
  }
  return key;
}

/** The weights of the characters met so far: with lower case first, and with upper case first. */
const tokenKeys = [new Map(), new Map()];

function tokenKey(token, caseFirst) {
  const [letters, accents, cases] = [[], [], []];
  const lower = token.toLowerCase();
  for (const unit of SPELLINGS[lower]?.split("") ?? [lower]) {
    if (/\p{Mn}/u.test(unit)) {
      accents.push(ACCENTS.indexOf(unit) + 1 || unit.codePointAt(0));
    } else if (SYMBOLS.includes(unit) || !/[\p{Cc}\p{Cf}]/u.test(unit)) {
      letters.push(...letterWeights(unit));
      accents.push(0);
      cases.push(Number((lower !== token) !== (caseFirst === "upper")));
    }
  }
  return [letters, accents, cases];
}

function letterWeights(unit) {
  if (/\d/.test(unit)) {
    const digits = unit.replace(/^0+(?=\d)/, "");
    return [DIGIT, digits.length, ...[...digits].map(Number)];
  }
  if (SYMBOLS.includes(unit)) return [SYMBOL, SYMBOLS.indexOf(unit)];
  return [/[\p{L}\p{N}]/u.test(unit) ? LETTER : OTHER_SYMBOL, unit.codePointAt(0)];
}

function compareWeights(left, right) {
  for (let i = 0; i < left.length && i < right.length; i++) {
    if (left[i] !== right[i]) return left[i] < right[i] ? -1 : 1;
  }
  return Math.sign(left.length - right.length);
}

/** A sort asks for each string's key many times. */
const recentKeys = new Map();
const MAX_RECENT_KEYS = 20000;

function cachedSortKey(string, options) {
  const id = `${Boolean(options.numeric)} ${options.caseFirst} ${string}`;
  if (!recentKeys.has(id)) {
    if (recentKeys.size === MAX_RECENT_KEYS) recentKeys.clear();
    recentKeys.set(id, sortKey(string, options));
  }
  return recentKeys.get(id);
}

const LEVELS_BY_SENSITIVITY = { base: [0], accent: [0, 1], case: [0, 2], variant: [0, 1, 2] };

function localeCompare(other, locales, options = {}) {
  const left = cachedSortKey(String(this), options);
  const right = cachedSortKey(String(other), options);
  for (const level of LEVELS_BY_SENSITIVITY[options.sensitivity] ?? LEVELS_BY_SENSITIVITY.variant) {
    const order = compareWeights(left[level], right[level]);
    if (order !== 0) return order;
  }
  return 0;
}

function toLocaleString(locales, options = {}) {
  const value = this.valueOf();
  if (typeof value === "number" && !Number.isFinite(value)) return String(value).replace("Infinity", "∞");
  const most = options.maximumFractionDigits ?? Math.max(options.minimumFractionDigits ?? 0, 3);
  const [whole, fraction] = rounded(value < 0 ? -value : value, most);
  const grouped = options.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ",");
  const decimals = fraction.replace(/0+$/, "").padEnd(options.minimumFractionDigits ?? 0, "0");
  return `${value < 0 ? "-" : ""}${grouped}${decimals && "."}${decimals}`;
}

/** Rounds the shortest decimal form, as Intl does: 1.005 gives 1.01, where `toFixed` gives 1.00. */
function rounded(value, places) {
  const [, whole, fraction, exponent] = /(\d+)\.?(\d*)e?(.*)/.exec(String(value));
  const shift = BigInt(Number(exponent) - fraction.length + places + 1);
  const tenths = shift < 0 ? BigInt(whole + fraction) / 10n ** -shift : BigInt(whole + fraction) * 10n ** shift;
  const digits = String((tenths + 5n) / 10n).padStart(places + 1, "0");
  return [digits.slice(0, digits.length - places), digits.slice(digits.length - places)];
}

export function installLocale() {
  String.prototype.localeCompare = localeCompare;
  for (const type of [Number, BigInt]) {
    Object.defineProperty(type.prototype, "toLocaleString", {
      value: toLocaleString,
      configurable: true,
      writable: true,
    });
  }
}
