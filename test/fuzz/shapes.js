// Inputs that are within the limits and awkward. Each is a function from a size to a file's content.
import { makeEpub, xhtml } from '../support/books.js';
import { makeOdf, p } from '../support/odf.js';
import { a, makeDocx, makePptx, w } from '../support/ooxml.js';
import { line, makePdf, text } from '../support/pdf.js';
import { makeXlsx, rowsXml, worksheet } from '../support/workbook.js';
import { makeZip } from '../support/zip.js';
import { WRITERS } from '../robustness/writers.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const joined = (count, make) => times(count, make).join('');
const named = (count, make) => Object.fromEntries(times(count, make));

// oxfmt-ignore
const RUNS = ['[', ']', '(', '*', '_', '`', ' ', '<', '$', '\\', '-', '.', '#', '1', 'a', '\n', '\t', '>', '"', '$a ', '[a](', '*a ', '- ', '. ', '1.', '> ', '<a ', '&a', '| ', ' \n'];
const RAW = { 'a.md': 1, 'a.csv': 1, 'a.html': 1, 'a.json': 1, 'a.xml': 1, 'a.eml': 1 };

/** `[file name, shape, full size, make]` for text in each place of each format. */
function* textShapes() {
  for (const [name, { paragraphs, table, ...places }] of Object.entries(WRITERS)) {
    const writers = {
      ...places,
      ...(paragraphs && { paragraph: (content) => paragraphs([content]) }),
      ...(table && {
        cell: (content) =>
          table([
            ['A', 'B'],
            ['1', content],
            ['2', 'b'],
          ]),
      }),
    };
    for (const [place, write] of Object.entries(writers)) {
      const size = name === 'a.zip' ? 60_000 : 1_000_000;
      for (const run of RUNS) {
        yield [name, `${place} of ${JSON.stringify(run)}`, size, (n) => write(`x${run.repeat(n / run.length)}x`)];
      }
      if (place === 'paragraph') {
        for (const run of RUNS) {
          yield [
            name,
            `${place} that starts with ${JSON.stringify(run)}`,
            size,
            (n) => write(`${run.repeat(n / run.length)}x`),
          ];
        }
      }
    }
    if (paragraphs) yield [name, 'one long line', 20_000_000, (n) => paragraphs(['word '.repeat(n / 5)])];
    if (paragraphs) yield [name, 'tiny paragraphs', 100_000, (n) => paragraphs(times(n, (i) => `p${i}`))];
    if (table) yield [name, 'columns', 10_000, (n) => table(times(3, (y) => times(n, (x) => `c${x + y}`)))];
    if (table) yield [name, 'rows', 100_000, (n) => table(times(n, (y) => [`r${y}`, 'b']))];
  }
  for (const name of Object.keys(RAW)) {
    for (const run of [...RUNS, '<!--', '<?a>', 'a:', '![', '[^a]', '<b>', '</p>', ',', '{']) {
      yield [name, `source of ${JSON.stringify(run)}`, 1_000_000, (n) => `${run.repeat(n / run.length)}x`];
    }
  }
}

// oxfmt-ignore
const STRUCTURES = [
  ['a.html', 'styled runs', 100_000, (n) => `<p>${joined(n, (i) => (i % 2 ? '<b>a</b> ' : '<i>b</i>'))}`],
  ['a.html', 'links', 100_000, (n) => joined(n, (i) => `<a href="https://a.example/${i}">a</a>`)],
  ['a.html', 'headings', 100_000, (n) => joined(n, (i) => `<h2 id="h${i}">a</h2>`)],
  ['a.html', 'list items', 100_000, (n) => `<ol>${'<li>a'.repeat(n)}`],
  ['a.html', 'line breaks', 100_000, (n) => 'a<br>'.repeat(n)],
  ['a.html', 'attributes', 100_000, (n) => `<p ${joined(n, (i) => `a${i}=b `)}>a`],
  ['a.html', 'unclosed styles', 100_000, (n) => joined(n, (i) => `<p><b id=${i}>a`)],
  ['a.html', 'text astray in a table', 100_000, (n) => `<table>${'<i>a</i>'.repeat(n)}`],
  ['a.html', 'style rules', 100_000, (n) => `<style>${joined(n, (i) => `.c${i}{font-weight:bold}`)}</style><p class=c1>a`],
  ['a.html', 'an unclosed style sheet', 1_000_000, (n) => `<style>${'a /*'.repeat(n / 4)}</style><p>a`],
  ['a.html', 'a long address', 1_000_000, (n) => `<a href="https://a.example/${'('.repeat(n)}">a</a>`],
  ['a.html', 'deep elements', 100_000, (n) => joined(n / 250, () => `${'<div>a'.repeat(250)}${'</div>'.repeat(250)}`)],
  ['a.html', 'deep tables', 40_000, (n) => joined(n / 50, () => `${'<table><tr><td>a<td>'.repeat(50)}${'</table>'.repeat(50)}`)],
  ['a.md', 'footnotes', 40_000, (n) => `${joined(n, (i) => `a[^${i}]\n\n`)}${joined(n, (i) => `[^${i}]: b\n`)}`],
  ['a.md', 'table rows', 100_000, (n) => `a|b\n-|-\n${'1|2\n'.repeat(n)}`],
  ['a.json', 'deep values', 1_000_000, (n) => `[${times(n / 500, () => `${'['.repeat(250)}${']'.repeat(250)}`).join()}]`],
  ['a.csv', 'lone cells', 100_000, (n) => joined(n, (i) => `${','.repeat(i % 9)}a\n\n`)],
  ['a.csv', 'small tables side by side', 10_000, (n) => joined(3, () => `${'a,1,,'.repeat(n)}\n`)],
  ['a.eml', 'attachments', 4000, (n) => `MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n${'--b\nContent-Disposition: attachment; filename=a.txt\n\na\n'.repeat(n)}--b--`],
  ['a.eml', 'recipients', 40_000, (n) => `MIME-Version: 1.0\nTo: ${joined(n, (i) => `a${i}@a.example,\n `)}b@a.example\n\na`],
  ['a.zip', 'members', 20_000, (n) => makeZip(named(n, (i) => [`${i}.txt`, 'a']))],
  ['a.epub', 'chapters', 10_000, (n) => makeEpub(named(n, (i) => [`${i}.xhtml`, xhtml('<p>a</p>')]))],
  ['a.docx', 'styled runs', 100_000, (n) => makeDocx(w.p(joined(n, (i) => w.r('a', i % 2 ? '<w:b/>' : ''))))],
  ['a.pptx', 'slides', 4000, (n) => makePptx(times(n, () => a.sp('a')))],
  ['a.pptx', 'shapes', 20_000, (n) => makePptx([joined(n, (i) => a.sp('a', { at: [i * 7919 % 9e6, i * 300, 9000, 9000] }))])],
  ['a.xlsx', 'sheets', 4000, (n) => makeXlsx(named(n, (i) => [`S${i}`, worksheet(rowsXml([['a']]))]))],
  ['a.xlsx', 'merges', 100_000, (n) => makeXlsx({ S: worksheet(rowsXml(times(n, () => ['a', '', 1])), `<mergeCells>${joined(n, (i) => `<mergeCell ref="A${i + 1}:B${i + 1}"/>`)}</mergeCells>`) })],
  ['a.odt', 'styled runs', 100_000, (n) => makeOdf('text', p('<text:span>a</text:span><text:s/>'.repeat(n)))],
  ['a.odt', 'footnotes', 40_000, (n) => makeOdf('text', p(`a<text:note><text:note-body>${p('b')}</text:note-body></text:note>`).repeat(n))],
  ['a.rtf', 'styled runs', 100_000, (n) => `{\\rtf1 ${'{\\b a}b '.repeat(n)}}`],
  ['a.rtf', 'footnotes', 40_000, (n) => `{\\rtf1 ${'a{\\footnote b}\\par '.repeat(n)}}`],
  ['a.pdf', 'scattered words', 40_000, (n) => makePdf([times(n, (i) => text('ab', (i * 37.7) % 600, (i * 13.37) % 780, { size: 1 }))])],
  ['a.pdf', 'words in one place', 40_000, (n) => makePdf([times(n, (i) => text(`w${i}`, 72, 100))])],
  ['a.pdf', 'tiny lines', 20_000, (n) => makePdf([times(n, (i) => text(`word ${i}`, 72, 20 + (750 * i) / n, { size: 600 / n }))])],
  ['a.pdf', 'rules', 100_000, (n) => makePdf([[text('a', 72, 50), times(n, (i) => line(i % 600, (i * 7) % 780, (i % 600) + 9, (i * 7) % 780))]])],
  ['a.pdf', 'saved states', 1_000_000, (n) => makePdf([['q '.repeat(n), text('a', 72, 50)]])],
];

export const SHAPES = [...STRUCTURES, ...textShapes()];
