import { choose, click, open, set, toggle } from '../steps';

export default {
  select: [choose('combobox: Fruit', 'Grape'), { fruit: 'Grape' }],
  'two thumbs': [set('slider: Maximum', 63), set('slider: Minimum', 35), { range: [35, 63] }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  radios: [choose('radiogroup: Size', 'Large'), { size: 'l' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  submenu: [open('button: Actions'), open('menuitem: Move to'), click('menuitem: Inbox'), { command: 'inbox' }],
  'context menu': [click('text: Report', { button: 'right' }), click('menuitem: Pin'), { command: 'pin' }],
};
