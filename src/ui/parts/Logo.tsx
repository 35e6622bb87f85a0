export function Logo() {
  return <img class="logo" src="/icon/96.png" alt="" />;
}
