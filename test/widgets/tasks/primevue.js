import { choose, click, expand, set, toggle, type } from '../steps';

export default {
  'virtual select': [choose('combobox: Item', 'Item 64'), { item: 'Item 64' }],
  'multiple select': [choose('combobox: Basket', ['Cherry', 'Grape']), { basket: ['Cherry', 'Grape'] }],
  autocomplete: [choose('combobox: City', 'Bergen'), { city: 'Bergen' }],
  date: [set('combobox: Due', '2031-04-09'), { due: '2031-04-09' }],
  mask: [type('textbox: Phone', '4155550123'), { phone: '(415) 555-0123' }],
  amount: [set('spinbutton: Price', 1234.5), { price: 1234.5 }],
  slider: [set('slider: Volume', 45), { volume: 45 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  tree: [expand('treeitem: Documents'), click('treeitem: Resume'), { files: { cv: true } }],
  cell: [type('text: Boston', 'Rome'), { edited: 'Rome' }],
};
