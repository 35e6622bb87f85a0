import { append, clear, PROSE, type } from '../steps';

export default {
  paragraphs: [type('textbox: Letter', PROSE), { letter: PROSE }],
  append: [type('textbox: Letter', 'One'), append('textbox: Letter', '\n\nTwo'), { letter: 'One\n\nTwo' }],
  clear: [clear('textbox: Letter'), { letter: '' }],
};
