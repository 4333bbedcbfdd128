/** Counts in the number formats of lists and notes, under their OOXML `numFmt` names. */

/** Larger counts are written in digits, since letters and Roman numerals grow with the count. */
const LARGEST_SPELLED = 3999;

/** Writes a count from 1 to LARGEST_SPELLED, or gives undefined where the format has run out of signs. */
type Writer = (count: number) => string | undefined;

const signsFrom = (first: string, length: number) =>
  Array.from({ length }, (_, i) => String.fromCharCode(first.charCodeAt(0) + i)).join('');

const oneOf =
  (signs: string): Writer =>
  (count) =>
    signs[count - 1];
/** a, b … z, aa, bb */
const repeating =
  (signs: string): Writer =>
  (count) =>
    signs[(count - 1) % signs.length]!.repeat(Math.ceil(count / signs.length));
const digits =
  (signs: string): Writer =>
  (count) =>
    String(count).replace(/\d/g, (digit) => signs[Number(digit)]!);
const upper =
  (write: Writer): Writer =>
  (count) =>
    write(count)?.toUpperCase();

function roman(count: number): string {
  const shapes = ['', '0', '00', '000', '01', '1', '10', '100', '1000', '02'];
  return String(count).replace(/\d/g, (digit, at: number, all: string) =>
    shapes[Number(digit)]!.replace(/\d/g, (sign) => 'ivxlcdm'[2 * (all.length - 1 - at) + Number(sign)]!),
  );
}

/** Counting with signs for ten, hundred and thousand. Japanese and Korean write neither zeros nor "one hundred". */
const counting =
  (signs: string, units: string, style: 'chinese' | 'terse'): Writer =>
  (count) => {
    const places = String(count).replace(/\d/g, (digit, at: number, all: string) => {
      const unit = units[all.length - 2 - at] ?? '';
      if (digit === '0') return style === 'chinese' ? '0' : '';
      const isImplied = digit === '1' && unit && (style === 'terse' || all.length === 2);
      return isImplied ? unit : signs[Number(digit)]! + unit;
    });
    return places.replace(/0+$/, '').replace(/0+/, signs[0]!);
  };

const SMALL =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const IRREGULAR_ORDINALS: Record<string, string | undefined> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

function cardinal(count: number): string {
  const rest = (unit: number, glue: string) => (count % unit ? glue + cardinal(count % unit) : '');
  if (count < 20) return SMALL[count - 1]!;
  if (count < 100) return TENS[Math.floor(count / 10) - 2]! + rest(10, '-');
  const [unit, name] = count < 1000 ? [100, 'hundred'] : [1000, 'thousand'];
  return `${cardinal(Math.floor(count / unit))} ${name}${rest(unit, ' ')}`;
}

const ordinalWords = (count: number) =>
  cardinal(count).replace(/[a-z]+$/, (last) => IRREGULAR_ORDINALS[last] ?? `${last.replace(/y$/, 'ie')}th`);

const ordinal = (count: number) =>
  count + ((Math.floor(count / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][count % 10]) || 'th');

const capitalized = (words: string) => words[0]!.toUpperCase() + words.slice(1);

const HAN = '〇一二三四五六七八九';
const latin = repeating(signsFrom('a', 26));
const cyrillic = repeating('абвгдежзиклмнопрстуфхцчшщыэюя');
const chinese = counting('零一二三四五六七八九', '十百千', 'chinese');
const circled = oneOf(signsFrom('①', 20));
const fullWidth = digits(signsFrom('０', 10));
const aiueo = repeating('アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン');
const iroha = repeating(
  'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン',
);

const WRITERS = new Map<string, Writer>(
  Object.entries({
    lowerLetter: latin,
    upperLetter: upper(latin),
    lowerRoman: roman,
    upperRoman: upper(roman),
    ordinal,
    cardinalText: (count) => capitalized(cardinal(count)),
    ordinalText: (count) => capitalized(ordinalWords(count)),
    chicago: repeating('*†‡§'),
    hex: (count) => count.toString(16).toUpperCase(),
    numberInDash: (count) => `- ${count} -`,
    russianLower: cyrillic,
    russianUpper: upper(cyrillic),
    decimalEnclosedCircle: circled,
    decimalEnclosedCircleChinese: circled,
    decimalEnclosedParen: oneOf(signsFrom('⑴', 20)),
    decimalEnclosedFullstop: oneOf(signsFrom('⒈', 20)),
    decimalFullWidth: fullWidth,
    decimalFullWidth2: fullWidth,
    chineseCounting: chinese,
    chineseCountingThousand: chinese,
    taiwaneseCounting: chinese,
    taiwaneseCountingThousand: chinese,
    chineseLegalSimplified: counting('零壹贰叁肆伍陆柒捌玖', '拾佰仟', 'chinese'),
    ideographLegalTraditional: counting('零壹貳參肆伍陸柒捌玖', '拾佰仟', 'chinese'),
    japaneseCounting: counting(HAN, '十百千', 'terse'),
    koreanCounting: counting('영일이삼사오육칠팔구', '십백천', 'terse'),
    ideographDigital: digits(HAN),
    taiwaneseDigital: digits(HAN),
    japaneseDigitalTenThousand: digits(HAN),
    koreanDigital: digits('영일이삼사오육칠팔구'),
    ideographTraditional: oneOf('甲乙丙丁戊己庚辛壬癸'),
    ideographZodiac: oneOf('子丑寅卯辰巳午未申酉戌亥'),
    ideographEnclosedCircle: oneOf(signsFrom('㈠', 10)),
    aiueo,
    aiueoFullWidth: aiueo,
    iroha,
    irohaFullWidth: iroha,
    ganada: repeating('가나다라마바사아자차카타파하'),
    chosung: repeating('ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ'),
    hebrew2: repeating('אבגדהוזחטיכלמנסעפצקרשת'),
    arabicAlpha: repeating('أبتثجحخدذرزسشصضطظعغفقكلمنهوي'),
    arabicAbjad: repeating('أبجدهوزحطيكلمنسعفصقرشتثخذضظغ'),
    hindiNumbers: digits(signsFrom('०', 10)),
    thaiNumbers: digits(signsFrom('๐', 10)),
  } satisfies Record<string, Writer>),
);

/** `count` as `format` shows it. A format that is not known, or cannot show the count, gives digits. */
export function formatNumber(count: number, format: string): string {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return String(count).padStart(2, '0');
  const isSpelled = Number.isInteger(count) && count >= 1 && count <= LARGEST_SPELLED;
  return (isSpelled && WRITERS.get(format)?.(count)) || String(count);
}
