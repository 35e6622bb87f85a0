import { german } from './de';
import { english } from './en';
import { spanish } from './es';
import { french } from './fr';

export { english };
export const vocabularies = [english, german, french, spanish];
