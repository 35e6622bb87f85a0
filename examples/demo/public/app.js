import { declareAction, emitSignal } from '/sdk.js';

const videos = JSON.parse(sessionStorage.getItem('videos')) ?? [];
const main = document.querySelector('main');
const toast = document.querySelector('#toast');

const shownVideo = () => videos.find(({ id }) => location.pathname === `/videos/${id}`);

function render() {
  const video = shownVideo();
  main.replaceChildren(document.querySelector(video ? '#video' : '#new-video').content.cloneNode(true));
  if (video) showVideo(video);
  else main.querySelector('form').addEventListener('submit', create);
}

function showVideo(video) {
  for (const field of main.querySelectorAll('[data-field]')) field.textContent = video[field.dataset.field];
  const button = main.querySelector('button');
  button.hidden = video.status === 'Published';
  button.addEventListener('click', publish);
}

function publish() {
  shownVideo().status = 'Published';
  commit('Video published');
  emitSignal('video.published');
}

function create(event) {
  event.preventDefault();
  const { title, description, subtitles } = Object.fromEntries(new FormData(event.target));
  const id = videos.length + 1;
  videos.push({ id, title, description, subtitles: subtitles ? 'On' : 'Off', status: 'Draft' });
  history.pushState(null, '', `/videos/${id}`);
  commit('Video created');
}

function commit(news) {
  sessionStorage.setItem('videos', JSON.stringify(videos));
  render();
  const note = Object.assign(document.createElement('p'), { textContent: news });
  toast.replaceChildren(note);
  setTimeout(() => note.remove(), 4000);
}

declareAction({ id: 'video.list', description: 'Lists all videos.', readOnly: true, handler: () => videos });
declareAction({
  id: 'video.publish',
  description: 'Publishes the video that is shown.',
  risk: 'confirm',
  success: [{ kind: 'custom', name: 'video.published' }],
  handler: publish,
});

addEventListener('popstate', render);
render();
