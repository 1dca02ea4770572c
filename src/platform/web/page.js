// The page around a Quoin program: loads it, keeps its files in the browser, and carries files in
// and out. A script that runs before this one may set `quoinArguments` to a command line.
'use strict';

// Emscripten's code finds its settings under this name, and adds its own exports.
var Module;

(function () {
  const element = (id) => document.getElementById(id);
  const canvas = element('canvas');
  const program = document.body.dataset.program;

  // Everything under this folder is mirrored in IndexedDB.
  const KEPT = `/kept/${program}`;
  const SETTINGS = `${KEPT}/settings`;
  const FILES = `${KEPT}/files`;
  const OPENED = '/opened';

  let running = false;
  let lastComplaint = '';

  // ---- The cover, shown before and after the game ----

  function showEnd(message) {
    running = false;
    document.exitPointerLock();
    element('message').textContent = message;
    element('progress').hidden = true;
    element('again').hidden = element('cover').hidden = false;
    element('again').focus();
  }

  function showProgress(status) {
    const bytes = /\((\d+)\/(\d+)\)/.exec(status);
    if (bytes) {
      element('progress').value = bytes[1] / bytes[2];
    }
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
    running = true;
    element('cover').hidden = true;
    canvas.focus();
  }

  // ---- Files ----

  function warnNotKept(error) {
    if (error) {
      element('note').textContent = 'This browser is not keeping your progress.';
    }
  }

  function restoreFiles() {
    const { FS } = Module;
    FS.mkdirTree(KEPT);
    FS.mkdir(OPENED);
    FS.mount(Module.IDBFS, {}, KEPT);
    Module.ENV.XDG_CONFIG_HOME = SETTINGS;
    Module.addRunDependency('kept files');
    FS.syncfs(true, (error) => {
      warnNotKept(error);
      FS.mkdirTree(FILES);
      FS.chdir(FILES);
      Module.removeRunDependency('kept files');
    });
  }

  // Each copy to IndexedDB waits for the one before it.
  let keeping = Promise.resolve();

  function keepFiles() {
    keeping = keeping
      .then(() => new Promise((done) => Module.FS.syncfs(false, done)))
      .then(warnNotKept);
  }

  function download(path) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([Module.FS.readFile(path)]));
    link.download = path.split('/').pop();
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60 * 1000);
  }

  // A file outside the settings is one that the player asked for: a level, a replay, an export.
  function onFileChanged(path) {
    keepFiles();
    if (!path.startsWith(SETTINGS) && Module.FS.analyzePath(path).exists) {
      download(path);
    }
  }

  // A map may come with its tilesets and pictures, so all are copied in before one is opened.
  async function openFiles(files) {
    if (!running || files.length === 0) {
      return;
    }
    for (const file of files) {
      Module.FS.writeFile(`${OPENED}/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    }
    const level = files.find((file) => !/\.(png|jpe?g|ts[xj]|t[xj]|ldtkl)$/i.test(file.name));
    Module.ccall('qn_host_drop_file', null, ['string'], [`${OPENED}/${(level ?? files[0]).name}`]);
    canvas.focus();
  }

  // ---- Starting ----

  // A link may choose what is played, but never name a file.
  function argumentsFromAddress() {
    const query = new URLSearchParams(location.search);
    const game = query.get('game') ?? '';
    const words = /^\w+$/.test(game) ? ['play', game] : [];
    for (const [name, value] of query) {
      if (['seed', 'set', 'renderer'].includes(name)) {
        words.push(`--${name}`, value);
      } else if (name === 'demo') {
        words.push('--demo');
      }
    }
    return words;
  }

  function listen() {
    element('again').onclick = () => keeping.then(() => location.reload());
    element('open').onclick = () => element('chooser').click();
    element('chooser').onchange = (event) => {
      openFiles([...event.target.files]);
      event.target.value = '';
    };
    element('fullscreen').onclick = () => {
      canvas.parentElement.requestFullscreen();
      canvas.focus();
    };
    canvas.onpointerdown = () => canvas.focus();
    canvas.oncontextmenu = document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      event.preventDefault();
      openFiles([...event.dataTransfer.files]);
    };
    document.addEventListener('pointerlockchange', () => {
      if (running && !document.pointerLockElement) {
        Module.ccall('qn_host_mouse_freed');
      }
    });
    canvas.addEventListener('webglcontextlost', () => showEnd('The browser reset its graphics.'));
    new MutationObserver(() => {
      element('title').textContent = document.title;
    }).observe(document.querySelector('title'), { childList: true });
  }

  function load() {
    const script = document.createElement('script');
    script.src = `${program}.js`;
    script.onerror = () => showEnd(`${program}.js could not be loaded.`);
    document.body.append(script);
  }

  Module = {
    canvas,
    thisProgram: program,
    arguments: window.quoinArguments ?? argumentsFromAddress(),
    preRun: [restoreFiles],
    setStatus: showProgress,
    printErr: complain,
    onFileChanged,
    onRuntimeInitialized: showGame,
    onExit: (status) => showEnd(status === 0 ? 'Thanks for playing.' : lastComplaint),
    onAbort: (cause) => showEnd(`The game stopped: ${cause}`),
  };
  window.onerror = (message) => showEnd(`The game stopped: ${message}`);
  // SDL may close its sound while its request to start it is still pending.
  window.onunhandledrejection = (event) => event.reason?.name !== 'InvalidStateError';

  listen();
  if (location.protocol === 'file:') {
    showEnd('Browsers run WebAssembly only from a web server. Serve this folder with any of them.');
  } else {
    load();
  }
})();
