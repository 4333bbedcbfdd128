/** PowerPoint 97 to 2003 presentations, shows and templates, [MS-PPT]. Each slide is a part. */
import type { Open } from '../adapter.js';
import { holdsZeros } from '../odraw/records.js';
import { EmbeddedObjects } from '../ole/objects.js';
import { openCompound } from '../shared/compound.js';
import { deckDocument } from '../shared/deck.js';
import { withinBounds } from '../shared/errors.js';
import { reportZeros } from '../shared/report.js';
import { readSummary } from '../shared/summary.js';
import { damaged, openPpt } from './file.js';
import { Presentation } from './presentation.js';
import { readSlide } from './slide.js';

const cutShort = () => damaged('one of its records is cut short');

export const open: Open = ({ bytes }) => {
  const streams = openCompound(bytes);
  const presentation = withinBounds(() => new Presentation(openPpt(streams), streams.get('Pictures')), cutShort);
  return deckDocument(readSummary(streams), {
    count: presentation.slides.length,
    read(index, context) {
      const slide = presentation.file.object(presentation.slides[index]!.persistentId);
      if (slide && holdsZeros(slide)) reportZeros(`Slide ${index + 1}`, context);
      const objects = new EmbeddedObjects(context);
      const content = withinBounds(() => readSlide(presentation, index, objects), cutShort);
      return { ...content, complete: (to) => objects.fill(to) };
    },
    asset: (name) => presentation.gallery.read(name),
  });
};
