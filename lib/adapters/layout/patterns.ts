/** What the wording of a line says about its part in the document. */

const SENTENCE_END = /[.!?:;。！？：；؟…]["'”’»)\]」』）]*(?:\d{1,3}|\[[\d, –-]+\])?$/;
const CAPTION_WORDS =
  'fig(?:ure|ura)?|tab(?:le|la|ela|ella|elle|leau|el)?|chart|diagram|exhibit|graph|illustration|image|listing|map|' +
  'photo|plate|scheme|algorithm|abb(?:ildung)?|gráfico|cuadro|рис(?:унок)?|таблица|图|圖|図|表|그림|표';
const CAPTION = new RegExp(
  `^[<\\[]?(?:${CAPTION_WORDS})\\.? ?(?:[A-Z][.-]?)?(?:\\d+(?:[.–-]\\d+)*[a-z]?|[IVX]+\\b|:|(?<=TABLE\\. |FIGURE\\. ))(.{0,3})`,
  'iu',
);
const TABLE_CAPTION = /^[<[]?(?:tab|cuadro|таблица|表|표)/i;
const SOURCE_NOTE = /^(?:sources?|notes?|quelle|fuente|注|资料来源|出典) ?[:：]/i;
const DIVISION_WORDS =
  'chapter|part|appendix|annex|section|book|unit|lesson|kapitel|teil|anhang|chapitre|partie|annexe|cap[ií]t[uo]lo|глава';
const DIVISION = new RegExp(
  `^(?:(?:${DIVISION_WORDS}) (?:\\d{1,3}|[IVXLC]+|[A-Z])\\b|第 ?[\\d一二三四五六七八九十百]+ ?[章部篇编]分?|제 ?\\d+ ?장)[.:]?`,
  'iu',
);
const SECTION_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?=\.? +[^\d\s]|\.?[\p{Lo}])/u;

export const endsSentence = (text: string) => SENTENCE_END.test(text.slice(-24));

export const startsLower = (text: string) => /^\p{Ll}/u.test(text);

export const isCapitals = (text: string) => !/[\p{Ll}\p{Lo}]/u.test(text) && /\p{Lu}{3}/u.test(text);

/** "Table 2: Prices" is a caption, and "Table 2 shows prices" is not. */
export function isCaption(text: string): boolean {
  const rest = CAPTION.exec(text)?.[1];
  return rest !== undefined && !/^(?:[,)]| \p{Ll}|[\p{Lo}])/u.test(rest);
}

export const isTableCaption = (text: string) => TABLE_CAPTION.test(text) && isCaption(text);

export const isSourceNote = (text: string) => SOURCE_NOTE.test(text);

/** The "Chapter 4" that a text starts with. */
export const divisionLabel = (text: string) => DIVISION.exec(text)?.[0];

/** The "2.1" that a text starts with. */
export const sectionNumber = (text: string) => SECTION_NUMBER.exec(text)?.[0];

/** 1 for "2 Methods" and "Chapter 2", 2 for "2.1 Data". */
export const numberDepth = (text: string) =>
  sectionNumber(text)?.split('.').length ?? (divisionLabel(text) ? 1 : undefined);

const ROMAN_VALUES: Record<string, number | undefined> = { i: 1, v: 5, x: 10, l: 50 };

/** The value of a small Roman numeral. */
export function romanValue(text: string): number | undefined {
  if (!/^(?=.)(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/i.test(text)) return undefined;
  const values = Array.from(text.toLowerCase(), (sign) => ROMAN_VALUES[sign] ?? 0);
  return values.reduce((sum, value, i) => sum + (value < (values[i + 1] ?? 0) ? -value : value), 0);
}
