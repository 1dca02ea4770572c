// The page around a Quoin program: loads it, and carries files in and out. A script that runs
// before this one may set `quoinArguments` to a command line.
//
// The build joins this file to the others in this folder, after two tables. GAMES names the games that
// the program offers, or none if it is one game. DOWNLOADS gives each large file's size and hash, and
// the paths and sizes of the files that are packed in it.

const element = (id) => document.getElementById(id);
const program = document.body.dataset.program;

const KEPT = `/kept/${program}`;
const SETTINGS = `${KEPT}/settings`;
const FILES = `${KEPT}/files`;
// As deep as FILES, so that a level's way to the assets holds in both.
const OUTGOING = '/tmp/links/outgoing';
const link = window.quoinArguments ? null : linkInAddress();
const invitation = window.quoinArguments || link ? null : invitationInAddress();
const usualNote = link?.kind === 'level' ? 'A shared level: scores and saved games are not kept.' : '';
const kept = new KeptFolder(KEPT, (isKept) => {
  element('note').textContent = isKept ? usualNote : 'This browser is not keeping your progress.';
});
const downloads = new Downloads(program, (share) => { element('progress').value = share; });

let phase = 'loading'; // Then 'running', then 'over'.
let lastComplaint = '';

// ---- The program ----

// Calls a function of system/host_web.c, which frees any text that it is given.
function tell(name, ...values) {
  const inProgram = (value) => (typeof value === 'string' ? Module.allocateUTF8(value) : value);
  return phase === 'running' ? Module[`_${name}`](...values.map(inProgram)) : 0;
}

// The page may never run again, so the program gets a last turn, in which it saves.
// Returns whether all is safe.
function prepareToLeave() {
  if (phase === 'running') {
    tell('qn_host_set_focus', 0);
    wakeProgram?.();
  }
  return kept.secure();
}

// ---- The cover, shown before and after the game ----

function showEnd(message, again = 'Play again') {
  if (phase === 'over') {
    return;
  }
  phase = 'over';
  document.exitPointerLock?.();
  element('message').textContent = message;
  element('progress').hidden = true;
  element('join')?.remove();
  element('alone')?.remove();
  element('again').textContent = again;
  element('again').hidden = element('cover').hidden = false;
  element('again').focus();
  if ((link || invitation || Module.arguments[0] === 'play') && !window.quoinArguments) {
    const textContent = GAMES.length > 0 ? 'All the games' : 'Play the game itself';
    element('cover').append(make('a', { id: 'games', href: location.pathname, textContent }));
  }
}

function showLoadFailure(cause) {
  showEnd(`The game could not be loaded: ${cause?.message ?? cause}`, 'Try again');
}

function showFailure(cause) {
  if (phase === 'loading') {
    showLoadFailure(cause);
  }
  showEnd(`The game stopped: ${cause}`, 'Try again');
}

// The program takes the console for a terminal, so progress lines come before what it says.
function complain(line) {
  const text = line.split('\x1b[K').pop();
  if (text) {
    lastComplaint = text;
    console.error(text);
  }
}

function showGame() {
  element('cover').hidden = true;
  canvasNow().focus({ preventScroll: true });
  phase = 'running';
  keepForOffline(matchMedia('(display-mode: fullscreen), (display-mode: standalone)').matches);
}

// ---- Downloads ----

const assetsOf = new Map(); // For each game that has been asked for, whether its assets are there.

const hasAssets = (game) => !GAMES.includes(game) || assetsOf.get(game) === true;

async function unpackAssets(game) {
  assetsOf.set(game, false);
  await downloads.unpack(`${game}.data`);
  assetsOf.set(game, true);
}

// The program waits meanwhile, behind the cover.
function fetchAssets(game) {
  if (!assetsOf.has(game)) {
    element('progress').value = 0;
    element('cover').hidden = false;
    unpackAssets(game).then(() => { element('cover').hidden = phase === 'running'; }, showLoadFailure);
  }
}

// The program asks for the games that it plays. Its other commands cannot wait for theirs.
function gamesToStartWith([command = '-', game]) {
  const plays = command === 'play' || command === 'edit';
  return GAMES.filter((name) => (plays ? name === game : !command.startsWith('-')));
}

// Failing is no matter: the next visit tries again.
function keepForOffline(allGames) {
  downloads.keepForOffline(allGames).catch(() => {});
}

function compile(imports, receive) {
  downloads.take(`${program}.wasm`)
    .then((bytes) => WebAssembly.instantiate(bytes, imports))
    .then(({ instance, module }) => receive(instance, module), showLoadFailure);
  return {};
}

// ---- Files ----

let unsavedLink = null; // The path of what a link brought, until the player saves it.

// What a link brings is kept only if the player saves it, and so is nothing that it leads to.
async function openLink() {
  const { path, bytes } = await unpackLink(link, FILES);
  const isPlayersDoing = (name) => /\/(settings|display|sound)\.json$|\/autosave\//.test(name);
  kept.isLeftOut = (name) => (name.startsWith(SETTINGS) ? !isPlayersDoing(name) : name === unsavedLink);
  unsavedLink = path;
  Module.FS.writeFile(path, bytes);
  Module.arguments.push(LINKED[link.kind].option, nameOf(path));
  element('note').textContent ||= usualNote;
}

async function restoreFiles() {
  await kept.open();
  Module.FS.mkdirTree(FILES);
  Module.FS.chdir(FILES);
  if (link) {
    await openLink();
  }
}

let consent = null; // To join the game of an invitation, which loads while the player decides.

function fillFileSystem() {
  Module.ENV.XDG_CONFIG_HOME = SETTINGS;
  Module.addRunDependency('files');
  const games = gamesToStartWith(Module.arguments);
  Promise.all([consent, restoreFiles(), downloads.unpack(`${program}.data`), ...games.map(unpackAssets)])
    .then(() => Module.removeRunDependency('files'), showLoadFailure);
}

function download(path) {
  const href = URL.createObjectURL(new Blob([Module.FS.readFile(path)]));
  make('a', { href, download: nameOf(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60 * 1000);
}

// A file outside the settings is one that the player asked for: a level, a replay, an export.
function fileChanged(given) {
  const { path, exists } = Module.FS.analyzePath(given);
  unsavedLink = path === unsavedLink ? null : unsavedLink;
  kept.changed(path);
  if (exists && !path.startsWith(SETTINGS) && !path.startsWith(OUTGOING)) {
    download(path);
  }
}

// The bytes of the level or the replay, by the extension of `name`.
function writeForLink(name) {
  const path = `${OUTGOING}/${name}`;
  Module.FS.mkdirTree(OUTGOING);
  const refusal = Module.UTF8ToString(tell('qn_host_write_for_link', path));
  if (refusal) {
    throw new Error(refusal.replace(`${path}: `, ''));
  }
  return Module.FS.readFile(path);
}

// `game` is being played, or none is.
function offerLinks(game) {
  Object.assign(element('share') ?? {}, { hidden: !game, onclick: () => showLinks(game, writeForLink) });
}

// `reading` holds a promise for each file, or list of files.
async function openFiles(reading) {
  try {
    const files = (await Promise.all(reading)).flat();
    if (phase === 'running' && files.length > 0) {
      canvasNow().focus();
      tell('qn_host_drop_file', copyIn(files, FILES, (path) => kept.changed(path)));
    }
  } catch (error) {
    element('note').textContent = `That could not be opened: ${error.message}`;
  }
}

function openDropped(event) {
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
  openFiles(items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? readDropped(entry) : readChosen(item.getAsFile());
  }));
}

// ---- Starting ----

// A link may choose what is played, but never name a file. Options with no game are for the first.
function argumentsFromAddress() {
  const query = new URLSearchParams(location.search);
  const words = [];
  for (const [name, value] of query) {
    if ((link || invitation ? ['renderer'] : ['seed', 'set', 'renderer']).includes(name)) {
      words.push(`--${name}`, value);
    } else if (name === 'demo' && !link && !invitation) {
      words.push('--demo');
    }
  }
  const named = /^\w[\w -]*$/.exec(query.get('game') ?? '')?.[0];
  const plays = named || link || invitation || ['seed', 'set', 'demo'].some((name) => query.has(name));
  return plays && GAMES.length > 0 ? ['play', named ?? GAMES[0], ...words] : words;
}

function watchPage() {
  element('again').onclick = () => location.reload();
  element('open').onclick = () => element('chooser').click();
  element('chooser').onchange = (event) => {
    openFiles([...event.target.files].map((file) => readChosen(file)));
    event.target.value = '';
  };
  element('fullscreen').onclick = () => setFullscreen(true);
  element('fullscreen').hidden = !document.fullscreenEnabled;
  addEventListener('hashchange', () => (linkInAddress() || invitationInAddress()) && location.reload());
  addEventListener('appinstalled', () => keepForOffline(true));
  // The canvas keeps the focus, and so the keys.
  document.querySelector('footer')?.addEventListener('mousedown', (event) => event.preventDefault());
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = openDropped;
  new MutationObserver(() => {
    element('title').textContent = document.title;
  }).observe(document.querySelector('title'), { childList: true });
}

function watchComingsAndGoings() {
  const comeBack = () => phase === 'running' && kept.refresh();
  addEventListener('beforeunload', (event) => prepareToLeave() || event.preventDefault());
  addEventListener('pagehide', prepareToLeave);
  addEventListener('pageshow', comeBack);
  addEventListener('focus', comeBack);
  document.addEventListener('visibilitychange', () => (document.hidden ? prepareToLeave : comeBack)());
}

function load() {
  const packs = [program, ...gamesToStartWith(Module.arguments)].map((name) => `${name}.data`);
  [`${program}.wasm`, ...packs].forEach((file) => downloads.begin(file));
  document.body.append(make('script', {
    src: Downloads.address(`${program}.js`),
    onerror: () => showLoadFailure(`${program}.js did not arrive`),
  }));
}

Module = {
  canvas: canvasNow(),
  thisProgram: program,
  arguments: window.quoinArguments ?? argumentsFromAddress(),
  preRun: [fillFileSystem],
  instantiateWasm: compile,
  printErr: complain,
  page: { locks: kept.locks, sleep, setOnline, fileChanged, renewCanvas, setFullscreen, hasAssets, fetchAssets,
          addressOf, copyText,
          offerKeyboard, offerLinks, offerOpening: (offered) => { element('open').hidden = !offered; } },
  onRuntimeInitialized: showGame,
  onExit: (status) => showEnd(status === 0 ? 'Thanks for playing.' : lastComplaint),
  onAbort: showFailure,
};
window.onerror = showFailure;
window.onunhandledrejection = ({ reason }) => {
  if (phase === 'loading') {
    showLoadFailure(reason);
  }
  // SDL may close its sound while its request to start it is still pending.
  return reason?.name !== 'InvalidStateError';
};

watchPage();
watchScreen(tell);
watchKeyboard(tell);
watchComingsAndGoings();
if (location.protocol === 'file:') {
  showEnd('Browsers run WebAssembly only from a web server. Serve this folder with any of them.');
} else if (invitation && !invitation.host) {
  showEnd('This invitation is damaged or cut short. Ask for the link again.', 'Try again');
} else {
  consent = invitation && askToJoin(invitation).then((words) => Module.arguments.push(...words));
  load();
}
