import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, markdownOf } from '../../support/convert.js';

const PROSE = `<p>${'The tide comes in twice a day, and goes out as often. '.repeat(6)}</p>`.repeat(3);
const links = (word) => [1, 2, 3].map((i) => `<a href="/${i}">${word} ${i}</a>`).join(' ');
const SITE = `<nav>${links('Menu')}</nav>`;
const article = (inside = '') => `<article><h1>Tides</h1>${PROSE}${inside}</article>`;

const removed = [
  ['navigation', `<nav>${links('MARK')}</nav>${article()}`],
  ['a banner', `<header>${links('MARK')}</header>${article()}`],
  ['a footer', `${article()}<footer>MARK</footer>`],
  ['a footer by its name', `${article()}<div id=siteFooter>MARK is a trade mark of <a href=/>us</a></div>`],
  ['a sidebar', `<main>${article()}</main><aside>MARK</aside>`],
  ['an advert in the article', article('<div class="ad-slot">MARK</div>')],
  ['share links', article(`<div class=share>${links('MARK')}</div>`)],
  ['a dialog', `${article()}<div role=dialog>MARK</div>`],
  ['hidden text', article('<p style="display: none">MARK</p>')],
  ['the name of an icon', article('<i class=material-icons>MARK</i>')],
  ['a button', article('<button>MARK</button>')],
  ['a skip link', `<a href="#m">Skip to main MARK</a>${article()}`],
  ['teasers beside the article', `${SITE}${article()}<div><h2>More</h2>${links('MARK')}</div>`],
  ['the heading of what went', `${SITE}${article()}<div><div><h2>MARK</h2></div><form>Go</form></div>`],
];
for (const [name, html] of removed) {
  test(`leaves out ${name}, unless the whole page is asked for`, async () => {
    const { markdown, diagnostics } = await convert('a.html', html);
    assert.not.match(markdown, 'MARK');
    assert.match(markdown, 'twice a day');
    assert.equal([diagnostics[0].level, diagnostics[0].message.includes('whole_page')], ['Info', true]);
    assert.match(await markdownOf('a.html', html, { wholePage: true }), 'MARK');
  });
}

const kept = [
  ['links inside the article', SITE + article(`<div>${links('MARK')}</div>`)],
  ['the article’s own aside and footer', article('<aside>MARK</aside><footer>By us</footer>')],
  ['the header that holds the title', `<header><h1>MARK</h1>${links('By')}</header>${PROSE}`],
  ['a list of links on a page of no site', `<div>${PROSE}</div><div>${links('MARK')}</div>`],
  ['an index page', `${SITE}<h1>Index</h1><div>${links('MARK')}</div>`],
  ['a page that is all navigation', `<h1>Map</h1><nav>${links('MARK').repeat(20)}</nav>`],
  [
    'a table beside the article',
    `${SITE}${article()}<div><table><tr><th>MARK<th>b<tr><td>${links('x')}<td>2</table></div>`,
  ],
  ['a section about adverts', article('<section id=advertising><h2>Advertising</h2>MARK</section>')],
  ['content in a wrapper with a misleading name', `<div class="has-sidebar ads">${PROSE}MARK</div><p>End</p>`],
  ['a closed fold', article('<div aria-labelledby=q hidden>MARK</div>')],
  ['a closed tab', article('<div role=tabpanel hidden>MARK</div>')],
  ['the question on a panel’s button', article('<button aria-expanded=false>Why MARK?</button>')],
];
for (const [name, html] of kept) {
  test(`keeps ${name}`, async () => assert.match(await markdownOf('a.html', html), 'MARK'));
}

test.run();
