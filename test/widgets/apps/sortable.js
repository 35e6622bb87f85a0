import Sortable from 'sortablejs';
import { add, CARDS, put } from './shared/app';

function list(name, cards, options) {
  const items = cards.map((card) => `<li data-id="${card}" style="padding: 12px">${card}</li>`).join('');
  const element = add(`<ul aria-label="${name}" style="min-height: 60px; border: 1px solid">${items}</ul>`);
  const sortable = new Sortable(element, { animation: 150, onSort: () => put(name, sortable.toArray()), ...options });
}
list('Open', CARDS, { group: 'work' });
list('Finished', [], { group: 'work' });
list('Steps', ['One', 'Two', 'Three'], { forceFallback: true });
