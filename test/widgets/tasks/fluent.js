import { choose, expand, set, toggle, type } from '../steps';

export default {
  field: [type('textbox: Name', 'Ada'), { name: 'Ada' }],
  dropdown: [choose('combobox', 'Cherry'), { fruit: 'Cherry' }],
  slider: [set('slider: Volume', 24), { volume: '24' }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  switch: [toggle('switch: Alerts', true), { alerts: true }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), { open: true }],
};
