/* Plays a game whose code is a library, swaps in each new build, and outlives its faults. */
#include "live/host.h"

#include "app/look.h"
#include "app/report.h"
#include "core/allocations.h"
#include "core/files.h"
#include "core/misuse.h"
#include "editor/parts.h"
#include "live/builder.h"
#include "live/handover.h"
#include "live/notice.h"
#include "live/transport.h"
#include "platform/stop_signals.h"
#include "sim/editing.h"

#include <stdlib.h>

static const double REST_SECONDS = 0.05;

/* What a build's `main` gave qn_run. */
typedef struct {
    int argc;
    char **argv;
    const qn_game *game;
    const char *source_assets;
} game_entry;

/* There is one, since neither a game's `main` nor the app's hooks carry a context. */
static struct {
    int argc;
    char **argv;
    game_entry entry;
    qn_builder builder;
    uint64_t library_hash; /* Of the build that is playing. */
    int32_t builds;
    qn_transport transport;
    qn_play play;          /* The first app's, less its replay. */
    qn_handover *handover; /* While one is under way. */

    qn_code_notice build_trouble, fault;
    bool is_wrecked;  /* The app can take no more turns: only a new build helps. */
    bool lost_thread; /* It may be the app's, which would wait for it if it were destroyed. */
    bool was_running; /* When the fault came. */
    bool showed_compiling;
} host;

typedef struct {
    bool ok;
    qn_error *err;
} outcome;

int qn_live_enter_from(int argc, char **argv, const qn_game *game, const char *source_assets) {
    host.entry = (game_entry){argc, argv, game, source_assets};
    qn_guest_yield();
    return QN_EXIT_DONE;
}

int qn_live_enter(int argc, char **argv, const qn_game *game) {
    return qn_live_enter_from(argc, argv, game, "assets");
}

static void post(qn_code_notice *notice, const char *heading, qn_error text) {
    *notice = (qn_code_notice){heading, text};
    fprintf(stderr, "%s: %s\n", host.builder.project.name, text.message);
}

static const qn_code_notice *notice_to_show(void) {
    return host.build_trouble.heading ? &host.build_trouble : &host.fault;
}

/* ---- Faults ---- */

static void mend(void *plays_on) {
    qn_history_mend(&host.transport.history, *(bool *)plays_on);
}

/* A tick that failed is taken back. After a fault anywhere else, the frame is what is broken. */
static void stop_at_fault(const qn_guest_fault *fault) {
    qn_transport *transport = &host.transport;
    const bool was_in_tick = transport->history.is_mid_tick;
    host.was_running |= !qn_app_is_frozen(transport->app);
    host.is_wrecked = !was_in_tick || fault->cost_a_thread;
    post(&host.fault, "Stopped. Save a fix, and the game goes on.",
         qn_builder_explain(&host.builder, fault));
    qn_guest_fault again;
    if (was_in_tick && !qn_guard(mend, &(bool){true}, &again)) {
        host.is_wrecked |= !qn_guard(mend, &(bool){false}, &again);
    }
    transport->app->mid_tick = host.is_wrecked;
    qn_transport_freeze(transport, true);
    qn_app_redraw(transport->app);
    if (host.is_wrecked) {
        qn_speaker_update(&transport->app->speaker, &transport->app->profile, QN_HEAR_NOTHING);
        qn_window_capture_mouse(transport->app->display->window, false);
    }
}

static bool guarded(void (*work)(void *context), void *context) {
    qn_guest_fault fault;
    const bool survived = qn_guard(work, context, &fault);
    if (!survived) {
        stop_at_fault(&fault);
    }
    return survived;
}

static void do_nothing(void *context) {
    (void)context;
}

/* With none of the game's code. Leaving keeps the editor's work for the next run to recover. */
static void take_wrecked_turn(qn_app *app) {
    qn_display *display = app->display;
    qn_guest_fault late; /* Another of its threads must not be taken for the next build's. */
    qn_guard(do_nothing, NULL, &late);
    for (qn_event event; qn_display_next_event(display, &event);) {
        qn_devices_clear(&app->devices);
    }
    if (display->closed || qn_stop_signal_came()) {
        qn_document *document = &app->editor->document;
        qn_autosave_flush(&document->autosave, app->stage.session, &document->watch.rooms);
        exit(QN_EXIT_FAILED);
    }
    qn_canvas *canvas = qn_display_begin(display);
    qn_canvas_fade(canvas, qn_rgb(QN_LOOK_NIGHT), 1);
    qn_code_notice_draw(notice_to_show(), canvas);
    qn_display_render(display);
    qn_display_present(display);
    if (display->trace) {
        qn_report *line = qn_report_create();
        qn_overseer->trace(line);
        qn_display_trace(display, line);
    }
    qn_events_wait(display->events, REST_SECONDS);
}

/* ---- New builds ---- */

typedef struct {
    qn_buffer library;
    qn_handover handover;
    bool ok;
    qn_error err;
} reload;

static void start_build(void *context) {
    reload *self = context;
    if (qn_guest_start(&self->library, host.argc, host.argv, &self->err)) {
        self->handover.game = host.entry.game;
        self->ok = qn_handover_run(&self->handover, &self->err);
    }
}

static void retire(void *old) {
    qn_handover_retire(old, !host.is_wrecked && !host.lost_thread);
}

static void begin_build(void *context) {
    (void)context;
    const qn_app *app = host.transport.app;
    qn_play_use_language(app->play, &app->stage, app->profile.language, NULL);
    qn_transport_rebuilt(&host.transport);
}

static void switch_to(const qn_handover *handover) {
    qn_transport *transport = &host.transport;
    qn_guest_fault ignored;
    qn_history_free(&transport->history);
    qn_guard(retire, transport->app, &ignored);
    transport->app = handover->app;
    transport->history = handover->history;
    transport->bar.fields.count = 0;
    if (host.fault.heading) {
        qn_transport_freeze(transport, !host.was_running);
    }
    host.builds++;
    qn_misuse_forget(); /* One that is still there must not look mended. */
    host.fault = (qn_code_notice){0};
    host.is_wrecked = host.lost_thread = host.was_running = false;
    if (handover->played_again) {
        const qn_path text = qn_path_format("The state could not be carried over, so your inputs "
                                            "were played again under the new code (%s)",
                                            handover->cause.message);
        qn_toast_note(&transport->app->toasts, text.text);
    }
    guarded(begin_build, NULL);
}

static void take_build(void) {
    reload self = {.handover = {host.transport.app, &host.transport.history}};
    const bool was_read = qn_file_peek(host.builder.project.library, &self.library, &self.err);
    const uint64_t hash = qn_hash_bytes(self.library.bytes, self.library.size, 0);
    if (was_read && hash != host.library_hash) {
        qn_guest_fault fault;
        host.handover = &self.handover;
        if (!qn_guard(start_build, &self, &fault)) {
            host.lost_thread |= fault.cost_a_thread;
            self.err = qn_builder_explain(&host.builder, &fault);
        }
        host.handover = NULL;
    }
    if (self.ok) {
        host.library_hash = hash;
        switch_to(&self.handover);
    } else if (!was_read || hash != host.library_hash) {
        post(&host.build_trouble, "The new code cannot start, so the old stays.", self.err);
    }
    qn_buffer_free(&self.library);
}

static void follow_builder(void) {
    qn_builder *builder = &host.builder;
    const bool is_built = qn_builder_poll(builder);
    if (is_built && builder->succeeded) {
        host.build_trouble = (qn_code_notice){0};
        take_build();
    } else if (is_built) {
        host.build_trouble =
            (qn_code_notice){"The new code does not compile, so the old stays.", builder->error};
    }
    if (is_built || builder->is_compiling != host.showed_compiling) {
        host.showed_compiling = builder->is_compiling;
        qn_app_redraw(host.transport.app);
    }
}

/* ---- The app's hooks ---- */

/* A replay is only the past of the run, which does not end with it. */
static void adopt(qn_app *app) {
    host.play = *app->play;
    host.play.replay = NULL;
    app->play = &host.play;
    host.transport.app = app;
    qn_bar_init(&host.transport.bar, app->display->window);
}

static void take_turn(void *context) {
    outcome *result = context;
    qn_transport_update(&host.transport);
    result->ok = qn_app_turn(host.transport.app, result->err);
    if (result->ok) { /* "Start over" may have replaced the session that a new build would take. */
        qn_transport_update(&host.transport);
    }
}

static bool turn(qn_app **app, qn_error *err) {
    if (!host.transport.app) {
        adopt(*app);
    }
    outcome result = {true, err};
    if (host.is_wrecked) {
        take_wrecked_turn(*app);
    } else {
        guarded(take_turn, &result);
    }
    if (result.ok) {
        follow_builder();
    }
    *app = host.transport.app;
    return result.ok;
}

static void describe(qn_session_desc *desc) {
    desc->record = true;
    desc->no_rewind = false;
    if (host.handover) {
        qn_handover_describe(host.handover, desc);
    }
}

/* Unsaved edits are asked about as they are at the end of the run. */
static bool read_event(const qn_event *event) {
    qn_transport *transport = &host.transport;
    const qn_frozen_level *left = transport->history.left;
    const bool may_leave = event->kind == QN_EVENT_CLOSE || qn_app_in_menu(transport->app);
    if (may_leave && left && qn_level_is_unsaved(transport->history.session, left)) {
        qn_transport_seek(transport, qn_history_end(&transport->history));
    }
    return qn_bar_read(&transport->bar, transport->app, event);
}

static bool tick(const qn_inputs *inputs, qn_error *err) {
    host.fault = (qn_code_notice){0};
    return qn_transport_tick(&host.transport, inputs, err);
}

static void draw(qn_canvas *canvas) {
    qn_transport *transport = &host.transport;
    if (!qn_history_knows(transport->app->stage.session)) {
        return;
    }
    qn_tracer_draw_trail(&transport->tracer, &transport->history, transport->app, canvas);
    const qn_bar_frame frame = {transport->app, &transport->history, &transport->tracer,
                                host.builds, host.showed_compiling};
    qn_bar_draw(&transport->bar, &frame, canvas);
    qn_code_notice_draw(notice_to_show(), canvas);
}

static void trace(qn_report *line) {
    const qn_session *session = host.transport.app->stage.session;
    qn_report_int(line, "build", host.builds);
    qn_report_text(line, "code_error", notice_to_show()->text.message);
    qn_report_int(line, "ticks_ahead", qn_session_replay_left(session));
    qn_report_int(line, "unsaved", qn_session_unsaved(session));
}

int qn_live_main(int argc, char **argv, const char *name, const char *source, const char *build,
                 const char *library) {
    static const qn_overseer_hooks HOOKS = {turn, describe, read_event, tick, draw, trace};
    argv[0] = qn_copy_text(name);
    host.argc = argc;
    host.argv = argv;
    host.builds = 1;
    qn_guard_new_threads();
    qn_builder_init(&host.builder, (qn_project){name, source, build, library});
    qn_buffer bytes;
    qn_error err;
    if (!qn_file_peek(library, &bytes, &err) || !qn_guest_start(&bytes, argc, argv, &err)) {
        return qn_failure(name, &err);
    }
    host.library_hash = qn_hash_bytes(bytes.bytes, bytes.size, 0);
    qn_buffer_free(&bytes);
    qn_overseer = &HOOKS;
    const game_entry first = host.entry;
    const int status = qn_run_from(first.argc, first.argv, first.game, first.source_assets);
    qn_builder_stop(&host.builder);
    return status;
}
