export const root = document.getElementById('app');
export const FRUITS = ['Apple', 'Banana', 'Cherry', 'Grape', 'Grapefruit', 'Mango'];
export const ITEMS = Array.from({ length: 500 }, (_, at) => `Item ${at + 1}`);
export const CARDS = ['Alpha', 'Beta', 'Gamma', 'Delta'];
export const people = () => [
  { id: 1, name: 'Ada', city: 'London', age: 36 },
  { id: 2, name: 'Grace', city: 'Boston', age: 45 },
];
const CITIES = ['Bergen', 'Berlin', 'Bern', 'Lisbon', 'Paris'];

/** Tells the test of the app's state. */
export const put = (key, value) => report({ [key]: value });

/** Runs a command, and shows that as an app would. */
export function run(command) {
  put('command', command);
  root.append(Object.assign(document.createElement('p'), { textContent: `Ran ${command}` }));
}

export function searchCities(query) {
  const found = query ? CITIES.filter((city) => city.toLowerCase().includes(query.toLowerCase())) : [];
  return new Promise((resolve) => setTimeout(resolve, 150, found));
}

export const optionsOf = (labels) => labels.map((label) => ({ label, value: label }));
export const dayOf = (date) => date?.toLocaleDateString('sv');
export const moved = (list, from, to) => list.toSpliced(from, 1).toSpliced(to, 0, list[from]);

/** Adds markup to the page, and gives its last element. */
export function add(html) {
  root.insertAdjacentHTML('beforeend', html);
  return root.lastElementChild;
}

addEventListener('load', () => put('ready', true));
