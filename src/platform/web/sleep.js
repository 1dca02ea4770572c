// The program's sleep between its turns. A hidden page gets no frames and one timer a second, which
// would hold up the others in an online game. A worker's timers go on, so one wakes it then.

const HIDDEN_FRAME_MS = 1000 / 60;
const ALARM_CODE = 'let timer; onmessage = ({ data }) => { clearTimeout(timer); timer = setTimeout(postMessage, data, 0); };';

let wakeProgram = null; // While it sleeps.
let alarm = null; // While it is online.

function setOnline(isOnline) {
  alarm?.terminate();
  alarm = null;
  if (isOnline) {
    const address = URL.createObjectURL(new Blob([ALARM_CODE], { type: 'text/javascript' }));
    alarm = Object.assign(new Worker(address), { onmessage: () => wakeProgram?.() });
    URL.revokeObjectURL(address);
  }
}

// Until the next frame, if `milliseconds` is negative.
function sleep(milliseconds, wake) {
  const wakeOnce = () => {
    if (wakeProgram === wakeOnce) {
      wakeProgram = null;
      wake();
    }
  };
  wakeProgram = wakeOnce;
  if (alarm && document.hidden) {
    alarm.postMessage(milliseconds < 0 ? HIDDEN_FRAME_MS : milliseconds);
  } else if (milliseconds < 0) {
    requestAnimationFrame(wakeOnce);
  } else {
    setTimeout(wakeOnce, milliseconds);
  }
}
