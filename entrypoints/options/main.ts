import { mount } from '../../src/ui/mount';
import { Options } from '../../src/ui/options/Options';

mount(Options, 'settingsTitle');
