import 'quill/dist/quill.snow.css';
import Quill from 'quill';
import { add, put } from './shared/app';

const quill = new Quill(add('<div><p>Old <b>text</b></p></div>'), { theme: 'snow', placeholder: 'Letter' });
quill.on('text-change', () => report({ letter: quill.getText().slice(0, -1), header: quill.getFormat(0).header }));
put('letter', 'Old text');
