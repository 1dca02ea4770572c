// The canvas: its focus, keys, mouse and size. The program gets a new one for each window, since a
// canvas can be drawn on in only one way, so all listening is done around it.

const canvasNow = () => document.getElementById('canvas');

// SDL may ask twice in one click, and the second request would cancel the first.
function askOnceForMouse(canvas) {
  const request = canvas.requestPointerLock;
  let asking = false;
  canvas.requestPointerLock = async () => {
    if (!asking && document.pointerLockElement !== canvas) {
      asking = true;
      await Promise.allSettled([request?.call(canvas), new Promise((done) => setTimeout(done))]);
      asking = false;
    }
  };
}

let isRenewing = false;

function renewCanvas() {
  const old = canvasNow();
  const hadFocus = document.activeElement === old;
  const fresh = old.cloneNode();
  askOnceForMouse(fresh);
  isRenewing = true;
  old.replaceWith(fresh);
  if (hadFocus) {
    fresh.focus();
  }
  isRenewing = false;
  return fresh;
}

// A browser refuses this unless the player has just pressed something.
function setFullscreen(wanted) {
  if (wanted !== !!document.fullscreenElement) {
    const change = wanted ? canvasNow().parentElement.requestFullscreen?.() : document.exitFullscreen();
    change?.catch(() => {});
  }
}

// Reloading, the address bar, zoom, tabs, history and the developer's tools.
function isBrowsersKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : /^Key(.)$/.exec(code)?.[1].toLowerCase();
  if (ctrlKey !== metaKey && !altKey) {
    return (shiftKey ? 'rcijkt' : 'rlt').includes(letter) || /^[-+=\d]$/.test(key) ||
           /^(Digit\d|Tab|PageUp|PageDown|F5)$/.test(code);
  }
  return code === 'F12' || (altKey && !ctrlKey && /^(ArrowLeft|ArrowRight|Home)$/.test(code));
}

// `tell` calls a function of the program, if that is running.
function watchScreen(tell) {
  const around = canvasNow().parentElement;
  const onCanvas = (type, listener) => around.addEventListener(type, (event) => {
    if (event.target.id === 'canvas' && !isRenewing) {
      listener(event);
    }
  }, { capture: true });

  onCanvas('keydown', (event) => isBrowsersKey(event) && event.stopPropagation());
  onCanvas('pointerdown', (event) => isKeyboardUp() || event.target.focus());
  onCanvas('contextmenu', (event) => event.preventDefault());
  onCanvas('focus', () => tell('qn_host_set_focus', 1));
  onCanvas('blur', (event) => event.relatedTarget === typingField || tell('qn_host_set_focus', 0));
  onCanvas('webglcontextlost', () => tell('qn_host_redraw'));
  document.addEventListener('fullscreenchange', () => tell('qn_host_redraw'));
  let captor = null;
  document.addEventListener('pointerlockchange', () => {
    if (captor === canvasNow() && !document.pointerLockElement) {
      tell('qn_host_mouse_freed');
    }
    captor = document.pointerLockElement;
  });
  // SDL measures the canvas only when the whole window changes.
  new ResizeObserver(() => dispatchEvent(new UIEvent('resize'))).observe(around);
}
