/** The LaTeX for the characters of an equation. */

/** Each word is a character followed by the name of its command. */
const commands = (words: string) =>
  new Map(
    words
      .trim()
      .split(/\s+/)
      .map((word) => [word[0]!, `\\${word.slice(1)}`]),
  );

const SYMBOLS = commands(`
  αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu µmu νnu ξxi
  πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
  ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
  ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot ∗ast ⋆star ∘circ •bullet ⊕oplus ⊖ominus ⊗otimes ⊙odot ∩cap ∪cup ∧wedge ∨vee
  ∖setminus ¬neg †dagger ≤leq ≥geq ⩽leqslant ⩾geqslant ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ≺prec
  ≻succ ≜triangleq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊥perp ∥parallel ∣mid ⊢vdash ⊨models ⊤top
  →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow
  ⟶longrightarrow ⟵longleftarrow ⟹Longrightarrow ⟺Longleftrightarrow ⇌rightleftharpoons
  ∞infty ∂partial ∇nabla ∀forall ∃exists ∄nexists ∅emptyset ℏhbar ℓell ℜRe ℑIm ℵaleph ∠angle △triangle ∴therefore
  ∵because …ldots ⋯cdots ⋮vdots ⋱ddots √surd ⟨langle ⟩rangle \u2329langle \u232arangle \u3008langle \u3009rangle
  ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint ⋃bigcup ⋂bigcap
  ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes ⨀bigodot {{ }} %% ## $$ && __ \\backslash ~sim
`);

const SPELLINGS = new Map(
  Object.entries({
    '−': '-',
    '–': '-',
    '′': "'",
    '″': "''",
    '°': '{}^{\\circ}',
    '^': '\\hat{}',
    ℝ: '\\mathbb{R}',
    ℕ: '\\mathbb{N}',
    ℤ: '\\mathbb{Z}',
    ℚ: '\\mathbb{Q}',
    ℂ: '\\mathbb{C}',
    '\u00a0': '\\ ',
    '\u2001': '\\quad',
    '\u2003': '\\quad',
    '\u2009': '\\,',
    '\u2005': '\\:',
    '\u2004': '\\;',
  }),
);

/** By the combining mark. */
export const ACCENTS = commands(`
  \u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305overline \u0306breve \u0307dot \u0308ddot \u030amathring
  \u030ccheck \u20d6overleftarrow \u20d7vec \u20dbdddot \u20e1overleftrightarrow ^hat ~tilde ¯bar →vec ˙dot ¨ddot
`);

const OPERATORS = new Set(
  'arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr sec sin sinh sup tan tanh'.split(
    ' ',
  ),
);

/** Joins pieces, with a space only where a letter would run into the name of a command. */
export function concat(pieces: readonly string[]): string {
  let out = '';
  let last = '';
  for (const piece of pieces) {
    if (!piece) continue;
    out += /^\p{L}/u.test(piece) && /\\[a-z]+$/i.test(last.slice(-32)) ? ` ${piece}` : piece;
    last = piece;
  }
  return out;
}

/** PowerPoint stores the italic letters that it shows, and Word puts invisible operators between terms. */
export const plainLetters = (text: string) =>
  text
    .replace(/[\u{1d400}-\u{1d7ff}ℎⅅ-ⅉ]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[\u200b\u2061-\u2064]/g, '');

export const mathTex = (text: string) =>
  concat(Array.from(text, (sign) => SPELLINGS.get(sign) ?? SYMBOLS.get(sign) ?? sign));

export const textTex = (text: string) =>
  `\\text{${text.replace(/[{}%#$&_]|[\\^~]/g, (sign) => ('\\^~'.includes(sign) ? `}${mathTex(sign)}\\text{` : `\\${sign}`))}}`;

/** The command for a function that LaTeX knows, such as `sin`. */
export const operatorTex = (name: string) => (OPERATORS.has(name) ? `\\${name}` : undefined);
