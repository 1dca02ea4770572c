// A touch screen's keyboard. It comes up only for a field of the page's own, so an unseen one lies
// over the game's. Such keyboards report few keys, and rewrite whole words, so what was typed is
// found by comparing the field's text with what it held before.

// Gives Backspace something to delete.
const PADDING = ' '.repeat(8);
// What SDL calls the keys that change no text here.
const PASSED_KEYS = { ArrowLeft: 'Left', ArrowRight: 'Right', ArrowUp: 'Up', ArrowDown: 'Down',
                      Home: 'Home', End: 'End', Delete: 'Delete', Tab: 'Tab', Escape: 'Escape',
                      Enter: 'Return' };

const typingField = make('textarea', { id: 'typing', hidden: true, ariaLabel: 'Text for the game',
                                       autocapitalize: 'off', autocomplete: 'off', spellcheck: false });
let typedSoFar = [];

const isKeyboardUp = () => document.activeElement === typingField;

function emptyTypingField() {
  typingField.value = PADDING;
  typedSoFar = [...PADDING];
}

function raiseKeyboard() {
  emptyTypingField();
  typingField.focus();
}

// A field takes a frame's keys in no order, and a corrected word is many at once, so they take turns.
const strokes = []; // The first is with the program.

function strike(stroke) {
  if (strokes.push(stroke) === 1) {
    stroke();
  }
}

let offeredPlace = '0,0,0,0';

// Ends each frame. `place` is the game's field, in shares of the canvas's sides. With no width there is none.
function offerKeyboard(...place) {
  strokes.shift();
  strokes[0]?.();
  if (`${place}` === offeredPlace) {
    return;
  }
  offeredPlace = `${place}`;
  const [x, y, width, height] = place;
  const box = canvasNow().getBoundingClientRect();
  Object.assign(typingField.style, { left: `${box.x + x * box.width}px`, width: `${width * box.width}px`,
                                     top: `${box.y + y * box.height}px`, height: `${height * box.height}px` });
  if (width === 0 && isKeyboardUp()) {
    canvasNow().focus();
  }
  typingField.hidden = width === 0;
  if (width > 0) {
    raiseKeyboard();
  }
}

function passOnTyping(tell, isComposing) {
  const now = [...typingField.value];
  let same = 0;
  while (same < now.length && now[same] === typedSoFar[same]) {
    same++;
  }
  typedSoFar.slice(same).forEach(() => strike(() => tell('qn_host_press', 'Backspace')));
  for (const character of now.slice(same)) {
    strike(() => (character === '\n' ? tell('qn_host_press', 'Return') : tell('qn_host_type', character)));
  }
  typedSoFar = now;
  if (now.length < PADDING.length && !isComposing) {
    emptyTypingField();
  }
}

// `tell` calls a function of the program, if that is running.
function watchKeyboard(tell) {
  const around = canvasNow().parentElement;
  around.append(typingField);
  typingField.oninput = ({ isComposing }) => passOnTyping(tell, isComposing);
  typingField.onkeydown = (event) => {
    if (PASSED_KEYS[event.key] && !event.isComposing) {
      event.preventDefault();
      strike(() => tell('qn_host_press', PASSED_KEYS[event.key]));
    }
  };
  // An iPhone raises its keyboard only during a touch, and any player may have put theirs away.
  around.addEventListener('touchend', ({ changedTouches: [{ clientX: x, clientY: y }] }) => {
    const box = typingField.getBoundingClientRect();
    if (x > box.left && x < box.right && y > box.top && y < box.bottom) {
      typingField.blur();
      raiseKeyboard();
    }
  }, { capture: true });
}
