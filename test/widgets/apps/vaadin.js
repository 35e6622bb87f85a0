import '@vaadin/checkbox';
import '@vaadin/combo-box';
import '@vaadin/date-picker';
import '@vaadin/menu-bar';
import '@vaadin/multi-select-combo-box';
import '@vaadin/select';
import { add, FRUITS, ITEMS, optionsOf, put, run } from './shared/app';

function field(tag, label, properties, key = 'value') {
  const element = Object.assign(add(`<vaadin-${tag} style="display: grid"></vaadin-${tag}>`), { label }, properties);
  element.addEventListener('change', () => put(label, element[key]));
  return element;
}
field('select', 'Fruit', { items: optionsOf(FRUITS) });
field('combo-box', 'Item', { items: ITEMS });
field('multi-select-combo-box', 'Basket', { items: FRUITS, selectedItems: ['Apple'] }, 'selectedItems');
field('date-picker', 'Due');
field('checkbox', 'Agree', {}, 'checked');
const bar = field('menu-bar', '', { items: [{ text: 'Actions', children: [{ text: 'Rename' }] }] });
bar.addEventListener('item-selected', () => run('rename'));
