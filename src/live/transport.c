#include "live/transport.h"

#include "editor/parts.h"
#include "stage/shot.h"
#include "ui/host.h"

void qn_transport_freeze(qn_transport *transport, bool frozen) {
    transport->app->frozen = transport->app->editor->frozen = frozen;
}

void qn_transport_seek(qn_transport *transport, int64_t tick) {
    const int64_t end = qn_history_end(&transport->history);
    qn_history_seek(&transport->history, tick < end ? tick : end);
    qn_tracer_sample(&transport->tracer, &transport->history);
    qn_app_follow_jump(transport->app);
}

/* The run is a new one at the start, and after "Start over". A replay is played through once, for
 * its marks. */
static void follow_session(qn_transport *transport) {
    qn_session *session = transport->app->stage.session;
    qn_history *history = &transport->history;
    if (qn_history_knows(session)) {
        qn_history_follow(history);
        return;
    }
    qn_history_free(history);
    qn_history_init(history, session);
    transport->tracer.samples.count = transport->tracer.earlier.count = 0;
    qn_history_play_to(history, qn_history_end(history));
    qn_history_seek(history, 0);
}

static void start_loop(qn_transport *transport) {
    qn_history *history = &transport->history;
    qn_history_seek(history, history->loop_from);
    qn_history_pin(history);
    qn_tracer_survey(&transport->tracer, history);
    qn_transport_seek(transport, history->loop_from);
}

static void mark_loop(qn_transport *transport) {
    qn_history *history = &transport->history;
    const int64_t now = qn_history_now(history);
    const int64_t first = history->loop_from;
    transport->tracer.earlier.count = 0;
    if (qn_history_loops(history) || first == now) {
        history->loop_from = history->loop_to = -1;
    } else if (first < 0) {
        history->loop_from = now;
    } else {
        history->loop_from = first < now ? first : now;
        history->loop_to = first < now ? now : first;
        start_loop(transport);
        qn_transport_freeze(transport, false);
    }
}

void qn_transport_update(qn_transport *transport) {
    qn_history *history = &transport->history;
    const qn_bar_requests asked = transport->bar.requests;
    transport->bar.requests = (qn_bar_requests){.seek = -1};
    transport->has_run_out = false;
    follow_session(transport);
    const bool is_traced = qn_history_loops(history) || qn_tracer_has_field(&transport->tracer);
    const bool selected = qn_tracer_select(&transport->tracer, transport->app->editor);
    const bool picked = qn_tracer_take_request(&transport->tracer, transport->app->editor);
    const bool surveys = asked.surveys || picked || (selected && is_traced);
    if (asked.seek >= 0) {
        qn_transport_freeze(transport, true);
        qn_transport_seek(transport, asked.seek);
    }
    if (asked.toggles_play) {
        qn_transport_freeze(transport, !qn_app_is_frozen(transport->app));
    }
    if (asked.marks_loop) {
        mark_loop(transport);
    }
    if (asked.takes_over) {
        qn_history_take_over(history);
        qn_editor_close(transport->app->editor);
        qn_transport_freeze(transport, false);
    }
    if (surveys) {
        qn_tracer_survey(&transport->tracer, history);
    }
    if (asked.seek >= 0 || asked.toggles_play || asked.marks_loop || asked.takes_over || surveys ||
        qn_ui_wants_frame(transport->bar.ui)) {
        qn_app_redraw(transport->app);
    }
}

bool qn_transport_tick(qn_transport *transport, const qn_inputs *inputs, qn_error *err) {
    qn_history *history = &transport->history;
    qn_stage *stage = &transport->app->stage;
    if (transport->has_run_out) {
        return true;
    }
    follow_session(transport);
    const bool is_recorded = qn_session_replay_left(stage->session) > 0;
    const int32_t deaths = qn_sim_deaths(stage->sim);
    const int32_t level = qn_sim_level(stage->sim)->number;
    qn_history_begin_tick(history);
    if (!qn_stage_tick_all(stage, inputs, err)) { /* An event on record does not suit this build. */
        qn_toast_error(&transport->app->toasts, err->message);
    }
    qn_history_end_tick(history, deaths, level);
    qn_tracer_sample(&transport->tracer, history);
    if (qn_history_loops(history) && qn_history_now(history) >= history->loop_to) {
        qn_transport_seek(transport, history->loop_from);
    } else if (is_recorded && qn_session_replay_left(stage->session) == 0) {
        transport->has_run_out = true;
        qn_transport_freeze(transport, true);
    }
    return true;
}

void qn_transport_rebuilt(qn_transport *transport) {
    if (qn_history_loops(&transport->history)) {
        qn_tracer_put_by(&transport->tracer);
        start_loop(transport);
    } else {
        qn_transport_seek(transport, qn_history_now(&transport->history));
    }
}
