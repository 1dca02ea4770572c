// A link to an online game: "#relay=ADDRESS&code=CODE". Anyone can write one, so both parts are checked,
// and nothing is contacted until the player has seen where it leads.

const RELAY_FORM = /^(?:wss?:\/\/)?([a-z\d][\w.-]*(?::\d{1,5})?)(?:\/[\w.~/-]*)?$/i;
const CODE_FORM = /^[^-\0-\x1f][^\0-\x1f]{0,126}$/;
const LONGEST_RELAY = 255;

// What the page's address brings, as { relay, code, host }, or null. Without `host` it is damaged.
function invitationInAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (!parts.has('relay')) {
    return null;
  }
  const [relay, code] = [parts.get('relay'), parts.get('code') ?? ''];
  const isSound = relay.length <= LONGEST_RELAY && CODE_FORM.test(code);
  return { relay, code, host: isSound ? RELAY_FORM.exec(relay)?.[1] : undefined };
}

// Puts the question on the cover. Resolves to the program's options, if the player agrees.
function askToJoin({ relay, code, host }) {
  const message = document.getElementById('message');
  const usualText = message.textContent;
  message.textContent = `You are invited to an online game. It is played through the relay at ${host}.`;
  const join = make('button', { id: 'join', textContent: 'Join the game' });
  const alone = make('a', { id: 'alone', href: location.pathname + location.search, textContent: 'Play alone' });
  message.after(join, alone);
  join.focus();
  return new Promise((resolve) => {
    join.onclick = () => {
      join.remove();
      alone.remove();
      message.textContent = usualText;
      resolve(['--relay', relay, '--code', code]);
    };
  });
}
