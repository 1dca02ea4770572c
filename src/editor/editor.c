/* The editor's life, and the way in for events. */
#include "core/parts.h"
#include "editor/parts.h"
#include "sim/driving.h"
#include "stage/touch_layout.h"
#include "ui/host.h"

qn_editor *qn_editor_create(const qn_editor_desc *desc) {
    qn_editor *editor = QN_NEW(qn_editor);
    editor->stage = desc->stage;
    editor->ui = desc->ui;
    editor->notifier = (qn_notifier){desc->notify, desc->context};
    editor->inspector.tab = QN_TAB_LEVEL;
    qn_viewport_init(&editor->view, desc->stage);
    qn_tools_init(&editor->tools, desc->stage->session, editor->notifier);
    qn_document_init(&editor->document, desc->stage, desc->ui, editor->notifier,
                     &(qn_document_desc){desc->path, desc->as_read, desc->autosave_folder});
    return editor;
}

void qn_editor_destroy(qn_editor *editor) {
    if (!editor) {
        return;
    }
    qn_document_free(&editor->document);
    qn_world_view_free(&editor->world);
    qn_viewport_free(&editor->view);
    qn_tools_free(&editor->tools);
    qn_palette_free(&editor->palette);
    qn_form_memory_free(&editor->inspector.forms);
    qn_prover_free(&editor->prover);
    qn_grid_free(&editor->hands.gripped);
    qn_free(editor->hands.held_back.items);
    qn_free(editor);
}

qn_document *qn_editor_document(qn_editor *editor) {
    return &editor->document;
}

void qn_editor_level_replaced(qn_editor *editor) {
    editor->room = qn_editor_level(editor)->number;
    editor->world.is_shown = false;
    qn_viewport_reset(&editor->view);
    qn_tools_deselect(&editor->tools);
}

void qn_editor_open(qn_editor *editor) {
    const qn_game *game = editor->stage->game;
    editor->open = true;
    editor->frozen = !game->editor.keeps_playing;
    editor->view.follows_game = !editor->frozen && qn_game_paints_cells(game);
    qn_editor_level_replaced(editor);
}

static void let_go(qn_editor *editor) {
    qn_editor_end_drag(editor);
    editor->hands.travel_keys = 0;
}

void qn_editor_close(qn_editor *editor) {
    let_go(editor);
    qn_ghost_stop(&editor->view.ghost);
    editor->open = editor->tools.pasting = false;
    editor->view.area = (qn_rect){0}; /* The window may be of another size next time. */
}

/* After whatever may have had the document ask a question or put another level in place. */
static void follow_document(qn_editor *editor) {
    const qn_document *document = &editor->document;
    if (document->question != QN_QUESTION_NONE) {
        editor->shows_help = false;
    }
    if (qn_editor_is_asking(editor)) {
        let_go(editor);
    }
    if (editor->openings != document->openings) {
        editor->openings = document->openings;
        if (editor->open || !editor->stage->game->editor.in_panel) {
            qn_editor_open(editor);
        }
    }
}

bool qn_editor_is_open(const qn_editor *editor) {
    return editor->open;
}

bool qn_editor_is_asking(const qn_editor *editor) {
    return editor->document.question != QN_QUESTION_NONE || editor->shows_help;
}

bool qn_editor_is_showing(const qn_editor *editor) {
    return editor->open || qn_editor_is_asking(editor);
}

bool qn_editor_is_moving(const qn_editor *editor) {
    const qn_document *document = &editor->document;
    const bool awaits_pictures =
        editor->world.is_shown ? editor->world.is_drawing : editor->palette.thumbnails.are_due;
    return editor->view.ghost.sim || (editor->open && awaits_pictures) ||
           editor->hands.travel_keys != 0 ||
           (editor->open && qn_prover_wants_turn(&editor->prover)) ||
           (document->question == QN_QUESTION_PREVIEW && qn_viewer_is_moving(&document->viewer));
}

bool qn_editor_is_frozen(const qn_editor *editor) {
    return qn_editor_is_asking(editor) || (editor->open && editor->frozen);
}

void qn_editor_freeze(qn_editor *editor, int32_t steps) {
    editor->frozen = true;
    editor->steps += steps;
}

int32_t qn_editor_take_steps(qn_editor *editor) {
    const int32_t steps = editor->steps;
    editor->steps = 0;
    return steps;
}

uint32_t qn_editor_held_actions(const qn_editor *editor) {
    const qn_editor_hints *hints = &editor->stage->game->editor;
    return editor->open && hints->dismiss ? hints->dismiss(editor->stage->sim) : 0;
}

void qn_editor_show(qn_editor *editor, qn_brought_file *file) {
    qn_document_show(&editor->document, file);
}

/* Returns whether a panel's field may have a value to take in the next frame. */
static bool end_typing(qn_editor *editor) {
    const bool is_typing = editor->open && editor->hands.keys_on_widget;
    if (is_typing) {
        qn_ui_end_editing(editor->ui);
    }
    return is_typing;
}

static bool read_event(qn_editor *editor, const qn_event *event) {
    if (event->kind == QN_EVENT_DROP) {
        qn_document_open_file(&editor->document, event->text, true);
        return true;
    }
    if (event->kind == QN_EVENT_FOCUS_LOST) {
        end_typing(editor);
        let_go(editor);
    }
    if (!qn_editor_is_showing(editor)) {
        bool opens = event->pressed && event->control == QN_CONTROL_TAB && !event->alt &&
                     !qn_ui_has_keyboard(editor->ui);
        if (opens) {
            qn_editor_open(editor);
        }
        return opens;
    }
    return qn_editor_read_mouse(editor, event) || qn_editor_read_key(editor, event);
}

/* A click or a shortcut that ends the typing in a field must act on the level as typed. So it
 * waits for the field's next frame, and the input that follows it keeps its turn. */
static bool must_wait(const qn_editor *editor, const qn_event *event) {
    const bool is_input = event->kind == QN_EVENT_CONTROL || event->kind == QN_EVENT_POINTER;
    if (editor->hands.held_back.count > 0) {
        return is_input;
    }
    const bool clicks = event->pressed && event->control == QN_CONTROL_MOUSE_LEFT &&
                        !editor->hands.pointer_on_widget;
    return editor->open && editor->hands.keys_on_widget &&
           (clicks || qn_editor_key_ends_typing(event));
}

bool qn_editor_read(qn_editor *editor, const qn_event *event) {
    if (QN_LACKS(QN_PART_EDITOR)) {
        return false;
    }
    if (must_wait(editor, event)) {
        *QN_PUSH(editor->hands.held_back) = *event;
        return !event->released; /* The game sees all that is let go. */
    }
    const bool taken = read_event(editor, event);
    follow_document(editor);
    return taken;
}

/* Keeps the solver on the present level. Returns whether its badge changed. */
static bool update_proof(qn_editor *editor) {
    if (!editor->open || !editor->stage->game->solver.moves) {
        return false;
    }
    if (qn_sim_level_hash(editor->stage->sim) != editor->prover.level_hash) {
        qn_ghost_stop(&editor->view.ghost);
    }
    return qn_prover_update(&editor->prover, editor->stage->sim);
}

bool qn_editor_do_chores(qn_editor *editor) {
    if (QN_LACKS(QN_PART_EDITOR)) {
        return false;
    }
    const bool reloaded =
        qn_document_do_chores(&editor->document, editor->hands.grip == QN_GRIP_NONE);
    follow_document(editor); /* A game's panel may have used it. */
    return update_proof(editor) || reloaded;
}

void qn_editor_ask_to_leave(qn_editor *editor) {
    if (end_typing(editor)) {
        editor->hands.wants_to_leave = true;
        return;
    }
    qn_document_leave(&editor->document);
    follow_document(editor);
}

bool qn_editor_lets_leave(const qn_editor *editor) {
    return editor->document.leaving;
}

const char *qn_editor_screen_name(const qn_editor *editor) {
    if (qn_editor_is_asking(editor)) {
        return editor->shows_help ? "help" : qn_question_name(editor->document.question);
    }
    return editor->open ? "open" : "closed";
}

const char *qn_editor_verdict_name(const qn_editor *editor) {
    return editor->prover.answered ? qn_verdict_name(editor->prover.solution.verdict) : "searching";
}

void qn_editor_draw_world(qn_editor *editor, qn_canvas *canvas, float blend, double seconds) {
    if (QN_LACKS(QN_PART_EDITOR)) {
        return;
    }
    if (editor->room != qn_editor_level(editor)->number) { /* By a door, or by undo. */
        qn_editor_end_drag(editor);
        qn_editor_level_replaced(editor);
    }
    if (editor->world.is_shown) {
        qn_world_view_take_picture(&editor->world, editor->stage, canvas);
        return;
    }
    update_proof(editor);
    if (editor->view.ghost.sim) {
        qn_ghost_advance(&editor->view.ghost, &editor->prover, seconds);
    }
    qn_viewport_draw(&editor->view,
                     &(qn_viewport_frame){canvas, blend, seconds, qn_editor_travel(editor),
                                          &editor->tools, qn_editor_hover(editor)});
    qn_thumbnails_take(&editor->palette.thumbnails, canvas);
}

/* `area` is between the docked panels, in points. */
static void draw_over_world(qn_editor *editor, qn_canvas *canvas, qn_rect area) {
    if (editor->world.is_shown) {
        const qn_path place =
            qn_world_view_draw(&editor->world, editor->stage, editor->ui, canvas, area);
        if (place.text[0]) {
            qn_document_go_to(&editor->document, place.text);
        }
        return;
    }
    if (qn_viewport_is_3d(&editor->view) && !qn_editor_uses_drawers(editor)) {
        qn_editor_draw_view_bar(editor);
    }
    if (editor->palette.shows_sheet) {
        qn_palette_draw_sheet(&editor->palette, editor->ui, canvas, area, editor->stage,
                              &editor->tools);
    }
}

static void draw_while_open(qn_editor *editor, qn_canvas *canvas) {
    const bool uses_drawers = qn_editor_uses_drawers(editor);
    const qn_vec2 sides = uses_drawers ? qn_editor_drawer_widths(editor)
                                       : qn_v2(QN_PALETTE_WIDTH, QN_INSPECTOR_WIDTH);
    const qn_rect screen = qn_ui_screen(editor->ui);
    const float scale = qn_canvas_scale(canvas);
    editor->view.scale = scale;
    const qn_rect area = {sides.x, QN_TOOLBAR_HEIGHT, screen.w - sides.x - sides.y,
                          screen.h - QN_TOOLBAR_HEIGHT - QN_STATUS_HEIGHT};
    editor->view.area = (qn_rect){area.x * scale, area.y * scale, area.w * scale, area.h * scale};
    qn_editor_draw_status(editor, canvas);
    draw_over_world(editor, canvas, area);
    if (uses_drawers) {
        qn_editor_draw_drawers(editor);
    } else {
        qn_editor_draw_palette(editor);
        qn_editor_draw_inspector(editor);
        qn_editor_draw_toolbar(editor);
    }
}

void qn_editor_draw_panels(qn_editor *editor, qn_canvas *canvas) {
    if (QN_LACKS(QN_PART_EDITOR)) {
        return;
    }
    if (qn_editor_uses_drawers(editor)) {
        qn_ui_theme_of(editor->ui)->row_height = QN_FINGER_POINTS;
    }
    if (editor->open) {
        draw_while_open(editor, canvas);
    }
    editor->hands.drew_dialog = qn_editor_is_asking(editor);
    if (editor->shows_help) {
        qn_editor_draw_help(editor);
    }
    qn_document_draw_dialog(&editor->document, canvas);
    follow_document(editor);
}

/* Only a field, or a list or picker that has opened over the world, counts. The widgets learn a
 * frame late that the cursor has left a docked panel or that a dialog has gone. */
void qn_editor_end_frame(qn_editor *editor) {
    qn_hands *hands = &editor->hands;
    hands->keys_on_widget = qn_ui_has_keyboard(editor->ui) && !hands->drew_dialog;
    hands->pointer_on_widget = qn_ui_has_pointer(editor->ui) && !hands->drew_dialog &&
                               qn_rect_contains(editor->view.area, hands->pointer);
    for (int32_t i = 0; i < hands->held_back.count; i++) {
        read_event(editor, &hands->held_back.items[i]);
        follow_document(editor);
    }
    hands->held_back.count = 0;
    if (hands->wants_to_leave) {
        hands->wants_to_leave = false;
        qn_document_leave(&editor->document);
        follow_document(editor);
    }
}
