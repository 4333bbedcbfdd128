import type { CoreDocument } from './core-types.js';
import { asDict, asList, asName } from './objects.js';

/** A test of whether optional content is hidden when the document is opened. */
export function layerTest({ catalog }: CoreDocument): (layer: unknown) => boolean {
  const isOff = (group: unknown) => {
    const [config, id] = [catalog.optionalContentConfig, asDict(group)?.objId];
    if (!config || !id) return false;
    return config.baseState === 'OFF' ? !config.on.includes(id) : config.off.includes(id);
  };
  return (layer) => {
    const membership = asDict(layer);
    if (!membership?.has('OCGs')) return isOff(layer);
    const off = asList(membership.getArray('OCGs')).map(isOff);
    if (off.length === 0) return false;
    switch (asName(membership.get('P'))) {
      case 'AllOn':
        return off.includes(true);
      case 'AnyOff':
        return !off.includes(true);
      case 'AllOff':
        return off.includes(false);
      default:
        return !off.includes(false);
    }
  };
}
