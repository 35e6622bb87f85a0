import { choose, drag, expand, fails, set, toggle, type } from '../steps';

export default {
  select: [choose('combobox: Fruit', 'Mango'), { fruit: 'Mango' }],
  'multiple select': [choose('combobox: Basket', ['Banana', 'Grape']), { basket: ['Banana', 'Grape'] }],
  'virtual select': [choose('combobox: Item', 'Item 77'), { item: 'Item 77' }],
  autocomplete: [choose('textbox: City', 'Berlin'), { city: 'Berlin' }],
  date: [set('combobox: Due', '2031-04-09'), { due: '2031-04-09' }],
  'number out of range': [fails(type('spinbutton: Amount', '70')), {}],
  slider: [set('slider: Volume', 33), { volume: 33 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  switch: [toggle('switch: Alerts', true), { alerts: true }],
  radios: [choose('radiogroup: Size', 'Large'), { size: 'l' }],
  'hover menu': [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), toggle('treeitem: Resume', true), { checked: ['Resume'] }],
  'drag in a tree': [
    expand('treeitem: Documents'),
    drag('treeitem: Taxes', 'treeitem: Resume', 'before'),
    { files: [{ label: 'Documents', children: [{ label: 'Taxes' }, { label: 'Resume' }] }] },
  ],
};
