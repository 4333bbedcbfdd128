/** BM25 over passages, favouring those that hold the whole query, and headings. */
import { nameKey } from '../../document/fold.js';
import type { Entry } from '../run.js';
import { SectionPath } from '../sections.js';
import { indexOf, passageText } from './passages.js';
import { scan, type Query } from './query.js';

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
/** What a term counts when only an enclosing heading, or a table's header, has it. */
const CONTEXT_WEIGHT = 0.3;
const BOOST = { heading: 1.4, whole: 1.5, literal: 1.15, contentsLine: 0.25 };
/** Only this many of the best are checked for phrases and contents lines. */
const FINALISTS = 500;

export interface Candidate {
  entry: Entry;
  passage: number;
  /** The block after it, which the snippet of a short passage goes on into. */
  following?: Entry;
  path: SectionPath['sections'];
  score: number;
}

interface Match extends Candidate {
  frequencies: number[];
  length: number;
  /** A bit for each term that its headings or header hold. */
  context: number;
}

/** Takes a document's blocks in order, and ranks the passages that match. */
export class Ranker {
  readonly #query: Query;
  readonly #path = new SectionPath();
  readonly #headingTerms = new Map<string, number>();
  readonly #matchedHeadings = new Set<string>();
  readonly #matches: Match[] = [];
  readonly #passagesWith: number[];
  #sections: SectionPath['sections'] = [];
  #awaitingNext: Match | undefined;
  #headerTerms = 0;
  #passages = 0;
  #chars = 0;

  constructor(query: Query) {
    this.#query = query;
    this.#passagesWith = query.terms.map(() => 0);
  }

  add(entry: Entry): void {
    if (this.#awaitingNext) this.#awaitingNext.following = entry;
    this.#awaitingNext = undefined;
    if (entry.heading) {
      this.#path.enter({ id: entry.id, title: entry.heading.text, level: entry.heading.level });
      this.#sections = [...this.#path.sections];
    }
    const { text, starts } = indexOf(entry);
    this.#passages += starts.length;
    this.#chars += text.length;
    const found = this.#count(text, starts);
    if (entry.type !== 'table' || !entry.continued) {
      this.#headerTerms = entry.type === 'table' ? bitsOf(found?.get(0)) : 0;
    }
    if (!found) return;
    const context = this.#sections.reduce(
      (bits, { id }) => bits | (this.#headingTerms.get(id) ?? 0),
      this.#headerTerms,
    );
    for (const [passage, frequencies] of found) {
      const length = (starts[passage + 1] ?? text.length) - starts[passage]!;
      this.#matches.push({ entry, passage, path: this.#sections, frequencies, length, context, score: 0 });
    }
    this.#awaitingNext = this.#matches.at(-1);
    if (!entry.heading) return;
    this.#headingTerms.set(entry.id, bitsOf(found.get(0)));
    this.#matchedHeadings.add(wordsOnly(entry.heading.text));
  }

  /** For each passage with a term, how often it has each. */
  #count(text: string, starts: number[]): Map<number, number[]> | undefined {
    const { terms } = this.#query;
    let found: Map<number, number[]> | undefined;
    for (let t = 0; t < terms.length; t++) {
      const term = terms[t]!;
      if (!text.includes(term.start)) continue;
      let passage = 0;
      scan(term, text, (at, _length, weight) => {
        while ((starts[passage + 1] ?? Infinity) <= at) passage++;
        found ??= new Map();
        let frequencies = found.get(passage);
        if (!frequencies) found.set(passage, (frequencies = terms.map(() => 0)));
        if (frequencies[t] === 0) this.#passagesWith[t]!++;
        frequencies[t]! += weight;
      });
    }
    return found;
  }

  best(limit: number): { candidates: Candidate[]; total: number } {
    const { terms } = this.#query;
    this.#passagesWith.forEach((count, t) => {
      terms[t]!.rarity = count ? Math.log(1 + (this.#passages - count + 0.5) / (count + 0.5)) : 0;
    });
    const matches = this.#matches.filter(({ frequencies }) =>
      terms.every(({ required }, t) => !required || frequencies[t]),
    );
    for (const match of matches) match.score = this.#score(match);
    const best: Match[] = [];
    for (const match of matches.sort(byScore).slice(0, FINALISTS)) {
      if (match.score * BOOST.whole * BOOST.literal < (best[limit - 1]?.score ?? 0)) break;
      match.score *= this.#boost(match);
      best.splice(best.findLastIndex(({ score }) => score >= match.score) + 1, 0, match);
    }
    return { candidates: best.slice(0, limit), total: matches.length };
  }

  #score({ entry, frequencies, length, context }: Match): number {
    const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length * this.#passages) / this.#chars);
    let [score, covered, wanted] = [0, 0, 0];
    frequencies.forEach((own, t) => {
      const { rarity } = this.#query.terms[t]!;
      const frequency = own || ((context >>> t) & 1) * CONTEXT_WEIGHT;
      score += (rarity * frequency * (SATURATION + 1)) / (frequency + damping);
      if (frequency) covered += rarity;
      wanted += rarity;
    });
    return score * (covered / wanted) * (entry.heading ? BOOST.heading : 1);
  }

  #boost({ entry, passage }: Match): number {
    const text = passageText(indexOf(entry), passage);
    // A contents line says what its heading does, and is the worse place to be sent.
    const repeatsHeading =
      !entry.heading && text.split('\n').some((line) => this.#matchedHeadings.has(wordsOnly(line)));
    return (
      (this.#query.whole.test(text) ? BOOST.whole : 1) *
      (text.includes(this.#query.literal) ? BOOST.literal : 1) *
      (repeatsHeading ? BOOST.contentsLine : 1)
    );
  }
}

const byScore = (a: Candidate, b: Candidate) => b.score - a.score;
const bitsOf = (frequencies: number[] = []) =>
  frequencies.reduce((bits, frequency, t) => (frequency ? bits | (1 << t) : bits), 0);
const wordsOnly = (text: string) => nameKey(text).replace(/\p{N}+/gu, '') || text;
