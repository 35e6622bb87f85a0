import { append, clear, fails, PROSE, type } from '../steps';

export default {
  paragraphs: [type('textbox: Letter', PROSE), { letter: PROSE }],
  'empty line': [type('textbox: Letter', 'One\n\nTwo'), { letter: 'One\n\nTwo' }],
  append: [type('textbox: Letter', 'Hello'), append('textbox: Letter', ' world'), { letter: 'Hello world' }],
  'over the limit': [fails(type('textbox: Letter', 'long '.repeat(30))), {}],
  clear: [clear('textbox: Letter'), { letter: '' }],
};
