/** Fence languages, each with the extensions or whole file names that call for it. */
const LANGUAGES: Record<string, string> = {
  asciidoc: 'adoc asciidoc',
  asm: 'asm s',
  bash: 'sh bash zsh ksh bashrc zshrc profile',
  batch: 'bat cmd',
  bibtex: 'bib',
  c: 'c h',
  clojure: 'clj cljs edn',
  cpp: 'cpp cc cxx hpp hh hxx cu ino',
  csharp: 'cs',
  diff: 'diff patch',
  dockerfile: 'dockerfile containerfile',
  elixir: 'ex exs',
  erlang: 'erl hrl',
  fortran: 'f f90 f95',
  fsharp: 'fs fsx',
  graphql: 'graphql gql',
  groovy: 'groovy gradle jenkinsfile',
  haskell: 'hs',
  hcl: 'hcl tf tfvars',
  ini: 'ini cfg conf config cnf env properties editorconfig gitconfig npmrc service desktop reg',
  javascript: 'js mjs cjs',
  julia: 'jl',
  kotlin: 'kt kts',
  latex: 'tex sty cls',
  lisp: 'lisp el scm rkt',
  makefile: 'makefile gnumakefile mk',
  moonbit: 'mbt',
  ocaml: 'ml mli',
  pascal: 'pas',
  perl: 'pl pm',
  powershell: 'ps1 psm1',
  protobuf: 'proto',
  python: 'py pyi pyw',
  ruby: 'rb rake gemfile rakefile',
  rust: 'rs',
  solidity: 'sol',
  text: 'gitignore gitattributes dockerignore lock m mm v ics vcf srt vtt',
  typescript: 'ts mts cts',
  vb: 'vb vbs bas',
  yaml: 'yaml yml',
};

/** Languages that are named as their extension is. */
const SELF_NAMED =
  'awk cmake css dart fish go java json5 jsonc jsx less log lua nim nix org php r rst sass scala scss sql svelte ' +
  'swift tcl toml tsx vim vue zig';

const BY_ENDING = new Map([
  ...SELF_NAMED.split(' ').map((name) => [name, name] as const),
  ...Object.entries(LANGUAGES).flatMap(([name, endings]) => endings.split(' ').map((end) => [end, name] as const)),
]);

const INTERPRETER = /^#! ?\S*\/(?:env +(?:-S +)?)?([a-z]+)/;

/** The language of a source, config or log file, from its name or its `#!` line. Undefined for other text. */
export function languageOf(fileName: string, source: string): string | undefined {
  const name = fileName.toLowerCase().replace(/\.\d+$/, '');
  const interpreter = INTERPRETER.exec(source.slice(0, 200))?.[1];
  const scripted = interpreter === 'node' ? 'javascript' : interpreter && (BY_ENDING.get(interpreter) ?? interpreter);
  return BY_ENDING.get(name.slice(name.lastIndexOf('.') + 1)) ?? scripted;
}
