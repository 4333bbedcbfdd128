/** LaTeX for the characters and constructs that every notation for mathematics has. */

const pairs = (table: string) =>
  table
    .trim()
    .split(/\s+/)
    .map((pair) => [pair[0]!, `\\${pair.slice(1)}`] as const);

const SYMBOLS = new Map<string, string>([
  ...pairs(`
    αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu µmu νnu ξxi
    πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta
    ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint
    ⨀bigodot ⋃bigcup ⋂bigcap
    ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot •bullet ∘circ ⋆star ⊕oplus ⊖ominus
    ⊗otimes ⊙odot ∪cup ∩cap ∨vee ∧wedge ∖setminus ≤leq ≥geq ⩽leqslant ⩾geqslant ≠neq ≈approx ≡equiv ≅cong ≃simeq ∼sim
    ∝propto ≪ll ≫gg ≺prec ≻succ ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊄not\\subset ⊥perp ∥parallel ∣mid
    ‖| ⊢vdash ⊨models ⊤top →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow
    ↓downarrow ⟶longrightarrow ⟵longleftarrow ⟹Longrightarrow ⟺Longleftrightarrow ⇌rightleftharpoons ∞infty ∂partial
    ∇nabla ∀forall ∃exists ∄nexists ¬neg ∅emptyset ℵaleph ℏhbar ℓell ℜRe ℑIm ℘wp ∠angle △triangle □square ■blacksquare
    †dagger …ldots ⋯cdots ⋮vdots ⋱ddots ∴therefore ∵because √surd ⟨langle ⟩rangle \u2329langle \u232arangle
    \u3008langle \u3009rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ℕmathbb{N} ℤmathbb{Z} ℚmathbb{Q} ℝmathbb{R} ℂmathbb{C}
    ℙmathbb{P} ℒmathcal{L} ℱmathcal{F} ℋmathcal{H} {{ }} ## $$ %% && __ \\backslash ~sim ^hat{}`),
  ...Object.entries({
    '−': '-',
    '∗': '*',
    '°': '^{\\circ}',
    '′': "'",
    '″': "''",
    '‴': "'''",
    '∕': '/',
    '∶': ':',
    ⅆ: 'd',
    ⅇ: 'e',
    ⅈ: 'i',
  }),
]);

const OVER = new Map(
  pairs(`
    ^hat ˆhat \u0302hat ~tilde ˜tilde \u0303tilde ¯overline ‾overline _overline ―overline \u0304bar \u0305overline →vec
    \u20d7vec ˙dot \u0307dot ¨ddot \u0308ddot \u20dbdddot ˇcheck \u030ccheck ˘breve \u0306breve ´acute \u0301acute
    \`grave \u0300grave ⏞overbrace ︷overbrace ←overleftarrow ↔overleftrightarrow
    \u20d6overleftarrow \u20e1overleftrightarrow \u030amathring`),
);
const UNDER = new Map(pairs('_underline ¯underline ‾underline ―underline \u0332underline ⏟underbrace ︸underbrace'));

const FUNCTIONS = new Set(
  (
    'sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln lg lim limsup liminf max min sup inf ' +
    'det dim ker deg gcd arg hom Pr'
  ).split(' '),
);

/** Function application, invisible times and their like. */
const INVISIBLE = /[\u2061-\u2064\u200b]/;

const ENDS_IN_COMMAND = /\\[a-zA-Z]+$/;
const COMMAND_CHARS = 32;

/** Joins pieces, with a space only where a letter would run into a command. */
export function joinTex(pieces: Iterable<string>): string {
  let tex = '';
  let last = '';
  for (const piece of pieces) {
    if (!piece) continue;
    tex +=
      last.length > 1 && ENDS_IN_COMMAND.test(last.slice(-COMMAND_CHARS)) && /^\p{L}/u.test(piece)
        ? ` ${piece}`
        : piece;
    last = piece;
  }
  return tex;
}

const symbol = (character: string) => SYMBOLS.get(character) ?? (INVISIBLE.test(character) ? '' : character);

/** Characters in math mode. */
export const texSymbols = (characters: string): string =>
  characters.length === 1 ? symbol(characters) : joinTex(Array.from(characters, symbol));

/** Words inside a formula. */
export const texText = (words: string): string =>
  `\\text{${words.replace(/[{}#$%&_]/g, '\\$&').replace(/\\(?![{}#$%&_])/g, '\\textbackslash ')}}`;

/** The command of a function that LaTeX knows by name, such as `\sin`. */
export const texFunction = (name: string): string | undefined => (FUNCTIONS.has(name) ? `\\${name}` : undefined);

/** The command that puts `mark` over or under its argument, if it is an accent. */
export const texAccent = (mark: string, side: 'over' | 'under'): string | undefined =>
  (side === 'over' ? OVER : UNDER).get(mark);

/** A subscript or superscript, or nothing if it is empty. */
export const texScript = (sign: '_' | '^', content = ''): string => content && `${sign}{${content}}`;

export const texEnvironment = (name: string, rows: string[]): string =>
  `\\begin{${name}}${rows.join(' \\\\ ')}\\end{${name}}`;

/** `content` between two signs, either of which may be empty. With `grows`, they are as tall as it is. */
export const texFenced = (open: string, content: string, close: string, grows: boolean): string =>
  grows
    ? joinTex([`\\left${texSymbols(open) || '.'}`, content, `\\right${texSymbols(close) || '.'}`])
    : joinTex([texSymbols(open), content, texSymbols(close)]);
