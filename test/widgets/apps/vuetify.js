import 'vuetify/dist/vuetify.css';
import { createVuetify } from 'vuetify';
import * as components from 'vuetify/components';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import { mount } from './shared/vue';

mount(
  `<v-app>
    <v-select label="Fruit" v-model="m.fruit" :items="FRUITS" />
    <v-select label="Basket" v-model="m.basket" :items="FRUITS" multiple chips />
    <v-select label="Item" v-model="m.item" :items="ITEMS.slice(0, 120)" />
    <v-autocomplete label="City" v-model="m.city" :items="cities" @update:search="search" no-filter />
    <v-slider aria-label="Volume" v-model="m.volume" :step="1" />
    <v-checkbox label="Agree" v-model="m.agreed" />
    <v-radio-group label="Size" v-model="m.size"><v-radio label="Small" value="s" /><v-radio label="Large" value="l" /></v-radio-group>
    <v-menu>
      <template #activator="{ props }"><v-btn v-bind="props">Actions</v-btn></template>
      <v-list><v-list-item title="Rename" @click="run('rename')" /></v-list>
    </v-menu>
    <v-treeview v-model:opened="m.open" :items="[{ id: 1, title: 'Documents', children: [{ id: 2, title: 'Resume' }] }]" item-value="id" />
  </v-app>`,
  { basket: ['Apple'], volume: 10, open: [] },
  (app) => app.use(createVuetify({ components, icons: { defaultSet: 'mdi', aliases, sets: { mdi } } })),
);
