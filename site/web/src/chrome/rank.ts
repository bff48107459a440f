/** One section of a page, from the generator's index. */
export interface Section {
  address: string;
  page: string;
  heading: string;
  text: string;
  /** Phrases that people type for it, each followed by a comma and a space. */
  keywords?: string;
}

export interface Hit {
  section: Section;
  score: number;
  /** Text before, of and after the first match. */
  excerpt: [string, string, string];
}

/** Scripts in which a query may run words together, or end a word in a particle. */
const unspaced = /[\p{Script=Han}\p{Script=Hangul}]/u;

/** The pieces to look for: the term, or failing that each pair of its characters. */
function pieces(term: string): string[] {
  const letters = [...term];
  return unspaced.test(term) && letters.length > 2 ? letters.slice(1).map((letter, i) => letters[i] + letter) : [];
}

/** Keeps every character in its place, so that a position in the result holds for the text. */
function fold(text: string): string {
  return text
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** From 0 to 1 for a partial match, and a little more for each further occurrence. */
function match(text: string, term: string): number {
  const count = text.split(term).length - 1;
  if (count > 0) return 1 + Math.log(count) / 4;
  const pairs = pieces(term);
  const share = pairs.filter((pair) => text.includes(pair)).length / pairs.length;
  return share >= 1 / 3 ? share / 2 : 0;
}

/** The words of a question that say nothing about its subject. */
const fillers = new Set("a an are can claude code do does how i in is my the to what why".split(" "));

/** How well the best keyword fits the query: by holding all of it, or by being much of it. */
function keywordScore({ keywords = "" }: Section, terms: string[]): number {
  const query = terms.join(" ");
  const fits = fold(keywords)
    .split(", ")
    .map((phrase) => {
      const holdsAll = terms.every((term) => phrase.includes(term));
      if (holdsAll) return 1 + Math.min(1, query.length / phrase.length);
      return query.includes(phrase) && phrase.length > query.length / 2 ? 1 : 0;
    });
  return 20 * Math.max(...fits);
}

function score(section: Section, terms: string[]): number {
  const title = fold(section.heading || section.page);
  const text = fold(`${section.page} ${section.text}`);
  const keywords = fold(section.keywords ?? "");
  const scores = terms.map((term) => 3 * match(title, term) + 4 * match(keywords, term) + match(text, term));
  if (scores.includes(0)) return 0;
  const phrase = terms.length > 1 && `${title} ${text}`.includes(terms.join(" "));
  return scores.reduce((sum, one) => sum + one, phrase ? terms.length : 0);
}

function excerpt(text: string, terms: string[]): Hit["excerpt"] {
  const folded = fold(text);
  const found = [terms.join(" "), ...terms, ...terms.flatMap(pieces)].find((term) => folded.includes(term)) ?? "";
  const start = folded.indexOf(found);
  const end = start + found.length;
  const before = start > 40 ? `…${text.slice(start - 40, start).replace(/^\w*/, "")}` : text.slice(0, start);
  return [before, text.slice(start, end), text.slice(end, end + 200)];
}

/** The sections that hold every word of the query, or whose keywords fit it, best first. */
export function rank(sections: Section[], query: string): Hit[] {
  const words = fold(query.normalize("NFKC")).split(/\s+/).filter(Boolean);
  const telling = words.filter((word) => !fillers.has(word));
  const terms = telling.length ? telling : words;
  return sections
    .map((section) => ({
      section,
      score: score(section, terms) + keywordScore(section, terms),
      excerpt: excerpt(section.text, terms),
    }))
    .filter((hit) => hit.score > 0)
    .sort((a, b) => b.score - a.score);
}
