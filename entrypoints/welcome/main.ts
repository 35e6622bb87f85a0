import { mount } from '../../src/ui/mount';
import { Welcome } from '../../src/ui/welcome/Welcome';

mount(Welcome, 'welcomeTitle');
