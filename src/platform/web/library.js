// The functions that system/host_web.c imports. Emscripten links this file into the program.
mergeInto(LibraryManager.library, {
  // All but the first are for SDL, whose inline JavaScript cannot ask for them.
  qn_page_wait_for_frame__deps: ['$Asyncify', '$autoResumeAudioContext', '$dynCall', '$Browser'],
  // To Emscripten, main has returned when it first sleeps. This passes on its real status.
  qn_page_wait_for_frame__postset: `addOnPostRun(function () {
    if (Asyncify.currData) Asyncify.whenDone().then(Module['onExit'], Module['onAbort']);
  });`,
  qn_page_wait_for_frame: function () {
    Asyncify.handleSleep(function (wake) {
      requestAnimationFrame(function () {
        wake();
      });
    });
  },

  // Emscripten's own fsync sleeps, which only the loops may do. The page stores each changed file.
  fd_sync: function () {
    return 0;
  },

  qn_page_file_changed: function (path) {
    Module['onFileChanged'](UTF8ToString(path));
  },
});
