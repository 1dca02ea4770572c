// The functions that system/host_web.c imports. Emscripten links this file into the program.
mergeInto(LibraryManager.library, {
  // All but the first are for SDL, whose inline JavaScript cannot ask for them.
  qn_page_sleep__deps: ['$Asyncify', '$autoResumeAudioContext', '$dynCall', '$Browser'],
  // To Emscripten, main has returned when it first sleeps. This passes on its real status.
  qn_page_sleep__postset: `addOnPostRun(function () {
    if (Asyncify.currData) Asyncify.whenDone().then(Module['onExit'], Module['onAbort']);
  });`,
  qn_page_sleep: function (milliseconds) {
    Asyncify.handleSleep(function (wake) {
      Module['page']['sleep'](milliseconds, wake);
    });
  },

  // Emscripten's own fsync sleeps, which only the loops may do. The page stores each changed file.
  fd_sync: function () {
    return 0;
  },

  // SDL takes the context that it finds. With one at the mixer's rate, it has nothing to resample.
  qn_page_prepare_audio: function (framesPerSecond) {
    var sdl = Module['SDL2'] = Module['SDL2'] || {};
    if (!sdl.audioContext && typeof AudioContext !== 'undefined') {
      sdl.audioContext = new AudioContext({ sampleRate: framesPerSecond });
      autoResumeAudioContext(sdl.audioContext);
    }
  },

  qn_page_file_changed: function (path) {
    Module['page']['fileChanged'](UTF8ToString(path));
  },

  qn_page_lock: function (path) {
    return Module['page']['locks']['take'](UTF8ToString(path));
  },

  qn_page_unlock: function (path) {
    Module['page']['locks']['release'](UTF8ToString(path));
  },

  qn_page_has_assets: function (game) {
    return Module['page']['hasAssets'](UTF8ToString(game));
  },

  qn_page_fetch_assets: function (game) {
    Module['page']['fetchAssets'](UTF8ToString(game));
  },

  qn_page_offer_links: function (game) {
    Module['page']['offerLinks'](UTF8ToString(game));
  },

  qn_page_address: function (game, text, size) {
    stringToUTF8(Module['page']['addressOf'](UTF8ToString(game)), text, size);
  },

  qn_page_copy: function (text) {
    Module['page']['copyText'](UTF8ToString(text));
  },

  qn_page_set_online: function (online) {
    Module['page']['setOnline'](!!online);
  },

  qn_page_offer_opening: function (offered) {
    Module['page']['offerOpening'](!!offered);
  },

  qn_page_offer_keyboard: function (x, y, width, height) {
    Module['page']['offerKeyboard'](x, y, width, height);
  },

  qn_page_renew_canvas: function () {
    Module['canvas'] = Module['page']['renewCanvas']();
  },

  qn_page_lost_gl__deps: ['$GL'],
  qn_page_lost_gl: function () {
    return !!GL.currentContext && GL.currentContext.GLctx.isContextLost();
  },

  qn_page_set_fullscreen: function (fullscreen) {
    Module['page']['setFullscreen'](!!fullscreen);
  },

  qn_page_is_fullscreen: function () {
    return !!document.fullscreenElement;
  },
});
