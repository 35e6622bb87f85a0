import naive from 'naive-ui';
import { mount } from './shared/vue';

mount(
  `<n-space vertical>
    <n-select placeholder="Fruit" v-model:value="m.fruit" :options="optionsOf(FRUITS)" />
    <n-select v-model:value="m.basket" :options="optionsOf(FRUITS)" multiple />
    <n-select placeholder="Item" v-model:value="m.item" :options="optionsOf(ITEMS.slice(0, 120))" />
    <n-auto-complete placeholder="City" v-model:value="m.query" :options="cities" @update:value="search" @select="m.city = $event" />
    <n-date-picker placeholder="Due" v-model:formatted-value="m.due" value-format="yyyy-MM-dd" />
    <n-input-number placeholder="Amount" v-model:value="m.amount" :max="50" />
    <n-slider v-model:value="m.volume" />
    <n-checkbox v-model:checked="m.agreed">Agree</n-checkbox>
    <n-radio-group v-model:value="m.size"><n-radio value="s">Small</n-radio><n-radio value="l">Large</n-radio></n-radio-group>
    <n-dropdown trigger="click" :options="[{ label: 'Rename', key: 'rename' }]" @select="run"><n-button>Actions</n-button></n-dropdown>
    <n-tree v-model:expanded-keys="m.open" :data="[{ key: 'docs', label: 'Documents', children: [{ key: 'cv', label: 'Resume' }] }]" />
  </n-space>`,
  { basket: ['Apple'], volume: 10, open: [], query: '', amount: null, due: null, agreed: false },
  (app) => app.use(naive),
);
