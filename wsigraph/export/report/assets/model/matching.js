// Finding words in lines, whatever their case, accents, quotation marks and spacing.

const SILENT = "\\u0300-\\u036f\\u0591-\\u05bd\\u064b-\\u0652\\u00ad";
const SILENT_MARKS = new RegExp(`[${SILENT}]`, "g");
const PLAIN = { "’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "‑": "-" };
const LETTER = "[\\p{L}\\p{N}\\p{M}]";
const NO_LETTER = "[^\\p{L}\\p{N}]";
const ONLY_GAP = new RegExp(`^${NO_LETTER}*$`, "u");
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export const tidied = (text) => text.normalize("NFC").replace(/\s+/g, " ");

function foldedCharacter(character) {
  const bare = PLAIN[character] ?? character.toLowerCase().normalize("NFD").replace(SILENT_MARKS, "").normalize("NFC");
  return bare.length === character.length ? bare.replace("ς", "σ") : character;
}

// As long as the text, so that a match in one has its place in the other.
export const folded = (text) => text.replace(/[^\0-\x7f]/gu, foldedCharacter).replace(/[A-Z]+/g, (run) => run.toLowerCase());

export const foldedQuery = (query) => folded(tidied(query)).replace(SILENT_MARKS, "").trim();

function spelling(text) {
  const escaped = [...foldedQuery(text)].map((character) => character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
  return escaped.map((character) => `${character}[${SILENT}]*`).join("");
}

// A word in any of its forms. * stands for any letters.
function wordPattern(word, forms) {
  const listed = Object.hasOwn(forms, word) ? forms[word] : [];
  const spellings = [word, ...listed].map((form) => form.split("*").map(spelling).join(`${LETTER}*`));
  const any = `(?:${spellings.join("|")})`;
  return UNSPACED.test(word) ? any : `(?<!${LETTER})(?=${LETTER})${any}(?!${LETTER})`;
}

function finder(pattern) {
  const expression = new RegExp(pattern, "gu");
  return (line) => {
    line.folded ??= folded(line.left + line.form + line.right);
    return Array.from(line.folded.matchAll(expression), (match) => [match.index, match.index + match[0].length]);
  };
}

// Each of these makes a function from a line to the spans in it that match.

export const textFinder = (query) => finder(spelling(query));

export function wordFinder(words, forms, place) {
  const patterns = words.trim().toLowerCase().replace(/\*+/g, "*").split(/\s+/).map((word) => wordPattern(word, forms));
  const find = finder(patterns.join(`${NO_LETTER}*`));
  return (line) => find(line).filter(([start, end]) => {
    const [opening, ending] = [line.left.length, line.left.length + line.form.length];
    if (place === "left") return end <= opening && ONLY_GAP.test(line.folded.slice(end, opening));
    if (place === "right") return start >= ending && ONLY_GAP.test(line.folded.slice(ending, start));
    return end <= opening || start >= ending;
  });
}
