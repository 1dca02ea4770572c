// The functions that hub_page.c imports. Emscripten links them only into a program that calls them.
mergeInto(LibraryManager.library, {
  // Each open socket with its events, by a number that is never used again.
  $qnSockets: { last: 0 },

  qn_page_socket_open__deps: ['$qnSockets'],
  qn_page_socket_open: function (text) {
    const OPENED = 1, MESSAGE = 2, CLOSED = 3, UNSURE_WAITING_MOST = 1024;
    const address = UTF8ToString(text);
    const scheme = location.protocol === 'https:' ? 'wss://' : 'ws://';
    const events = [];
    let socket;
    try {
      socket = new WebSocket(address.includes('://') ? address : scheme + address);
    } catch (refusal) {
      return 0;
    }
    socket.binaryType = 'arraybuffer';
    socket.onopen = function () {
      events.push({ what: OPENED, detail: 0 });
    };
    socket.onclose = function (event) {
      events.push({ what: CLOSED, detail: event.code });
    };
    socket.onmessage = function (event) {
      const bytes = new Uint8Array(typeof event.data === 'string' ? 0 : event.data);
      // A hidden page may not look for a long time. A packet's kind is in its first four bits.
      const isSure = bytes.length > 0 && bytes[0] >> 4 !== 0;
      if (isSure || events.length < UNSURE_WAITING_MOST) {
        events.push({ what: MESSAGE, detail: bytes.length, bytes: bytes });
      }
    };
    qnSockets[++qnSockets.last] = { socket: socket, events: events };
    return qnSockets.last;
  },

  qn_page_socket_next__deps: ['$qnSockets'],
  qn_page_socket_next: function (number, bytes, most, detail) {
    const event = qnSockets[number].events.shift();
    if (!event) return 0;
    if (event.bytes && event.bytes.length > most) {
      event.detail = 0;
    } else if (event.bytes) {
      HEAPU8.set(event.bytes, bytes);
    }
    HEAPU32[detail >> 2] = event.detail;
    return event.what;
  },

  qn_page_socket_send__deps: ['$qnSockets'],
  qn_page_socket_send: function (number, bytes, size, bufferedMost) {
    const socket = qnSockets[number].socket;
    if (socket.bufferedAmount > bufferedMost) return false;
    if (socket.readyState === WebSocket.OPEN) socket.send(HEAPU8.slice(bytes, bytes + size));
    return true;
  },

  qn_page_socket_close__deps: ['$qnSockets'],
  qn_page_socket_close: function (number, code) {
    qnSockets[number].socket.close(code);
    delete qnSockets[number];
  },
});
