import 'element-plus/dist/index.css';
import ElementPlus from 'element-plus';
import { searchCities } from './shared/app';
import { mount } from './shared/vue';

mount(
  `<el-select aria-label="Fruit" v-model="m.fruit"><el-option v-for="f in FRUITS" :value="f" /></el-select>
  <el-select aria-label="Basket" v-model="m.basket" multiple><el-option v-for="f in FRUITS" :value="f" /></el-select>
  <el-select-v2 aria-label="Item" v-model="m.item" :options="optionsOf(ITEMS.slice(0, 120))" />
  <el-autocomplete aria-label="City" v-model="m.query" :fetch-suggestions="suggest" @select="m.city = $event.value" />
  <el-date-picker aria-label="Due" v-model="m.due" value-format="YYYY-MM-DD" />
  <el-input-number aria-label="Amount" v-model="m.amount" :max="50" />
  <el-slider aria-label="Volume" v-model="m.volume" />
  <el-checkbox v-model="m.agreed">Agree</el-checkbox>
  <el-switch aria-label="Alerts" v-model="m.alerts" />
  <el-radio-group v-model="m.size" aria-label="Size"><el-radio-button value="s">Small</el-radio-button><el-radio-button value="l">Large</el-radio-button></el-radio-group>
  <el-dropdown @command="run">
    <el-button>Actions</el-button>
    <template #dropdown><el-dropdown-menu><el-dropdown-item command="rename">Rename</el-dropdown-item></el-dropdown-menu></template>
  </el-dropdown>
  <el-tree show-checkbox draggable node-key="label" :data="m.files" @check="(_, { checkedKeys }) => (m.checked = checkedKeys)" />`,
  {
    basket: ['Apple'],
    volume: 10,
    query: '',
    files: [{ label: 'Documents', children: [{ label: 'Resume' }, { label: 'Taxes' }] }],
  },
  (app) => app.use(ElementPlus),
  { suggest: (query, give) => void searchCities(query).then((found) => give(found.map((value) => ({ value })))) },
);
