import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withoutSpareColumns } from '#lib/adapters/shared/columns.js';
import { GridBuilder } from '#lib/document/grid.js';
import { cellText } from '#lib/document/walk.js';
import { seeded } from '../../support/random.js';

const textsOf = (rows) => rows.map((row) => row.map(cellText).filter(Boolean));

test('keeps each cell in its row and order, and spans that tile the grid', () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const grid = new GridBuilder();
    for (let y = 0; y < 4; y++) {
      grid.row();
      random.list(1, 4, (x) =>
        grid.cell(random.chance(0.3) ? '' : `${y}.${x}`, random.int(1, 3), random.pick([1, 1, 2])),
      );
    }
    const before = grid.build();
    const texts = textsOf(before);
    const rows = withoutSpareColumns(
      before,
      before[0].map(() => random.pick([2, 100])),
    );
    assert.equal(textsOf(rows), texts, `seed ${seed}`);
    const area = rows
      .flat()
      .reduce((sum, cell) => sum + (cell === null ? 0 : (cell.colspan ?? 1) * (cell.rowspan ?? 1)), 0);
    assert.is(area, rows.length * rows[0].length, `seed ${seed}`);
  }
});

test.run();
