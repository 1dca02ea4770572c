// A level or a replay as a link: the file is deflated and written in base64 after the "#", which a
// browser sends to no server.

const LINKED = {
  level: { option: '--level', extension: '.json', label: 'This level' },
  replay: { option: '--replay', extension: '.replay', label: 'A replay of this run' },
};
const LARGEST_LINKED_FILE = 16e6; // Bytes, unpacked.
const LONGEST_LINK = 1e6; // Characters. Firefox opens no longer one.

async function transform(bytes, stream) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    if ((size += part.value.length) > LARGEST_LINKED_FILE) {
      throw new RangeError(`it holds more than the limit of ${LARGEST_LINKED_FILE / 1e6} MB`);
    }
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

// The address at which this site plays `game`.
function addressOf(game) {
  return `${location.origin}${location.pathname}${GAMES.length > 0 ? `?game=${encodeURIComponent(game)}` : ''}`;
}

async function makeLink(game, kind, bytes) {
  const packed = await transform(bytes, new CompressionStream('deflate'));
  const digits = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  const text = digits.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const link = `${addressOf(game)}#${kind}=${text}`;
  if (bytes.length > LARGEST_LINKED_FILE || link.length > LONGEST_LINK) {
    throw new RangeError('it is too large for a link');
  }
  return link;
}

// What the page's address brings, as { kind, text }, or null.
function linkInAddress() {
  const [, kind, text] = /^#(level|replay)=(.*)$/.exec(location.hash) ?? [];
  return kind ? { kind, text } : null;
}

// What a link brings, as { path, bytes }, with a path in `folder` that no file has.
async function unpackLink({ kind, text }, folder) {
  let bytes;
  try {
    const letters = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const packed = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    bytes = await transform(packed, new DecompressionStream('deflate'));
  } catch (error) {
    const cause = error instanceof RangeError ? error.message : 'it is damaged or cut short';
    throw new Error(`the ${kind} in this link cannot be read, as ${cause}`);
  }
  const pathOf = (n) => `${folder}/shared${n > 1 ? `-${n}` : ''}${LINKED[kind].extension}`;
  let number = 1;
  while (Module.FS.analyzePath(pathOf(number)).exists) {
    number++;
  }
  return { path: pathOf(number), bytes };
}

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const writeClipboard = async (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);

// A row of a dialog: some text, with a button that copies it.
function copyingRow(id, label, value) {
  const field = make('input', { id, value, readOnly: true, onfocus: () => field.select() });
  const copy = make('button', { type: 'button', textContent: 'Copy' });
  copy.onclick = async () => {
    field.select();
    // A frame may be refused the newer way.
    copy.textContent = await writeClipboard(value) || document.execCommand('copy') ? 'Copied' : 'Copy';
  };
  return make('label', {}, make('span', {}, label), field, copy);
}

function showRows(rows) {
  const close = make('button', { id: 'close-links', textContent: 'Close', autofocus: true });
  const dialog = make('dialog', { ariaLabel: 'Share' }, make('form', { method: 'dialog' }, ...rows, close));
  dialog.onclose = () => {
    dialog.remove();
    canvasNow().focus();
  };
  document.body.append(dialog);
  dialog.showModal();
}

// Some browsers copy only during a click on the page's own button.
async function copyText(text) {
  if (!await writeClipboard(text)) {
    showRows([copyingRow('to-copy', 'This browser copies only with this button', text)]);
  }
}

// The link's row, or why there is none.
async function linkRow(game, kind, write) {
  const { label, extension } = LINKED[kind];
  try {
    return copyingRow(`${kind}-link`, label, await makeLink(game, kind, write(`link${extension}`)));
  } catch (error) {
    return make('p', {}, `${label} cannot be shared: ${error.message}`);
  }
}

// `write` has the program write a file of the given name, and returns its bytes.
async function showLinks(game, write) {
  showRows(await Promise.all(Object.keys(LINKED).map((kind) => linkRow(game, kind, write))));
}
