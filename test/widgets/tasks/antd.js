import { choose, click, collapse, expand, fails, hover, open, set, toggle, type } from '../steps';

export default {
  'missing option': [fails(choose('combobox: Fruit', 'Kiwi'), { code: 'target_not_found' }), { Fruit: undefined }],
  select: [choose('combobox: Fruit', 'Grape'), { Fruit: 'Grape' }],
  'multiple select': [choose('combobox: Basket', ['Cherry', 'Mango']), { Basket: ['Cherry', 'Mango'] }],
  'virtual select': [choose('combobox: Item', 'Item 90'), { Item: 'Item 90' }],
  'async select': [choose('combobox: City', 'Bern'), { City: 'Bern' }],
  date: [set('textbox: Due', '2031-04-09'), { due: '2031-04-09' }],
  'typed date': [type('textbox: Due', '2032-05-10'), { due: '2032-05-10' }],
  'impossible date': [fails(set('textbox: Due', 'soon')), {}],
  number: [set('spinbutton: Amount', 12), { amount: 12 }],
  'number out of range': [fails(set('spinbutton: Amount', 70)), {}],
  slider: [set('slider: Volume', 37), { volume: 37 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  radio: [toggle('radio: Large', true), { size: 'Large' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  submenu: [open('button: Actions'), hover('menuitem: Move to'), click('menuitem: Inbox'), { command: 'inbox' }],
  tree: [
    expand('treeitem: Documents'),
    toggle('treeitem: Resume', true),
    collapse('treeitem: Documents'),
    { open: [], checked: ['cv', 'docs'] },
  ],
};
