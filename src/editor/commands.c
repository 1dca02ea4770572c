/* Everything that a key or a button can do. The toolbar and the help sheet are made from this. */
#include "editor/blank.h"
#include "editor/parts.h"
#include "world/tables.h"

#include <quoin/import.h>

static bool can_undo(const qn_editor *editor) {
    return qn_session_can_undo(editor->stage->session);
}

static bool can_redo(const qn_editor *editor) {
    return qn_session_can_redo(editor->stage->session);
}

static bool has_cells(const qn_editor *editor) {
    return editor->tools.selection.count > 0;
}

static bool has_anything(const qn_editor *editor) {
    return has_cells(editor) || qn_tools_chosen(&editor->tools, qn_editor_level(editor));
}

static bool can_deselect(const qn_editor *editor) {
    return has_anything(editor) || editor->world.is_shown || qn_tools_living(&editor->tools) ||
           editor->tools.pasting || editor->tools.link.asker != 0;
}

static bool can_paste(const qn_editor *editor) {
    return editor->tools.clipboard_cells.count > 0;
}

static bool has_named_layers(const qn_editor *editor) {
    return qn_tables_layer_count(&editor->stage->game->tables) > 1;
}

static bool has_rooms(const qn_editor *editor) {
    return qn_session_room_count(editor->stage->session) > 1;
}

static bool has_layers(const qn_editor *editor) {
    return qn_editor_level(editor)->grid.size.z > 1;
}

static bool is_beaten(const qn_editor *editor) {
    return editor->prover.answered && editor->prover.solution.verdict == QN_VERDICT_YES &&
           editor->prover.level_hash == qn_sim_level_hash(editor->stage->sim);
}

static bool is_flat(const qn_editor *editor) {
    return !qn_viewport_is_3d(&editor->view);
}

static bool paints_cells(const qn_editor *editor) {
    return qn_game_paints_cells(editor->stage->game);
}

static void new_level(qn_editor *editor) {
    qn_level blank;
    qn_error err;
    if (qn_level_blank(&blank, qn_editor_level(editor), &err)) {
        const qn_session *session = editor->stage->session;
        if (qn_has_travellers(blank.tables)) { /* It must not stand in for a room. */
            blank.number = qn_session_room(session, qn_session_room_count(session) - 1)->number + 1;
        }
        qn_document_replace(&editor->document, &blank);
    } else {
        qn_complain(editor->notifier, &err);
    }
    qn_level_free(&blank);
}

static void open_level(qn_editor *editor) {
    qn_document_browse(&editor->document);
}

static void save(qn_editor *editor) {
    qn_document_save(&editor->document);
}

static void save_as(qn_editor *editor) {
    qn_document_save_as(&editor->document);
}

static bool write_map(void *assets, const qn_sim *sim, const char *path, qn_error *err) {
    return qn_level_write(qn_sim_level(sim), qn_assets_path(assets, ".").text, path, err);
}

static void export_map(qn_editor *editor) {
    qn_document_export(&editor->document, &(qn_export){"Export for Tiled", NULL, ".tmx", write_map,
                                                       editor->stage->assets});
}

static void undo(qn_editor *editor) {
    qn_session_undo(editor->stage->session);
}

static void redo(qn_editor *editor) {
    qn_session_redo(editor->stage->session);
}

static void copy(qn_editor *editor) {
    qn_tools_copy(&editor->tools);
}

static void delete_selected(qn_editor *editor) {
    qn_tools_delete(&editor->tools);
}

static void cut(qn_editor *editor) {
    copy(editor);
    delete_selected(editor);
}

static void paste(qn_editor *editor) {
    qn_tools_start_pasting(&editor->tools);
}

static void fill(qn_editor *editor) {
    qn_tools_fill(&editor->tools);
}

static void turn(qn_editor *editor) {
    qn_tools_turn(&editor->tools,
                  is_flat(editor) ? QN_TURN_RIGHT : QN_TURN_LEFT); /* In 3D y is up the page. */
}

static void turn_back(qn_editor *editor) {
    qn_tools_turn(&editor->tools, is_flat(editor) ? QN_TURN_LEFT : QN_TURN_RIGHT);
}

static void flip_x(qn_editor *editor) {
    qn_tools_turn(&editor->tools, QN_TURN_FLIP_X);
}

static void flip_y(qn_editor *editor) {
    qn_tools_turn(&editor->tools, QN_TURN_FLIP_Y);
}

static void next_layer(qn_editor *editor) {
    const int32_t count = qn_tables_layer_count(&editor->stage->game->tables);
    qn_tools_choose_layer(&editor->tools, (editor->tools.layer + 1) % count);
}

static void deselect(qn_editor *editor) {
    editor->world.is_shown = false;
    if (editor->tools.link.asker != 0) {
        editor->tools.link = (qn_link_request){0};
    } else {
        qn_tools_deselect(&editor->tools);
    }
}

static void select_all(qn_editor *editor) {
    qn_tools_select_all(&editor->tools);
}

static void frame(qn_editor *editor) {
    editor->world.is_framed = false;
    qn_eye_frame(&editor->view.eye, editor->view.area);
    editor->view.follows_game = false;
}

static void follow(qn_editor *editor) {
    editor->view.follows_game = true;
}

static void toggle_world(qn_editor *editor) {
    qn_tools_deselect(&editor->tools);
    editor->world.is_shown = !editor->world.is_shown;
    editor->world.is_framed = false;
}

static void layer_up(qn_editor *editor) {
    editor->view.hidden_layers = qn_max(editor->view.hidden_layers - 1, 0);
}

static void layer_down(qn_editor *editor) {
    editor->view.hidden_layers += qn_viewport_layers(&editor->view) > 1;
}

static void toggle_grid(qn_editor *editor) {
    editor->view.hides_grid = !editor->view.hides_grid;
}

static void toggle_ghost(qn_editor *editor) {
    editor->view.follows_game = !editor->view.ghost.sim;
    if (editor->view.ghost.sim) {
        qn_ghost_stop(&editor->view.ghost);
    } else {
        qn_ghost_start(&editor->view.ghost, &editor->prover, qn_clock_seconds());
    }
}

static void restart(qn_editor *editor) {
    qn_document_restart(&editor->document);
    qn_editor_level_replaced(editor);
}

static void toggle_freeze(qn_editor *editor) {
    editor->frozen = !editor->frozen;
}

static void step(qn_editor *editor) {
    qn_editor_freeze(editor, editor->frozen);
}

static void help(qn_editor *editor) {
    editor->shows_help = true;
}

const qn_command qn_editor_commands[QN_DO_COUNT] = {
    [QN_DO_NEW] = {"New, empty level", QN_ICON_FILE, 'n', .ctrl = true, .run = new_level},
    [QN_DO_OPEN] = {"Open", QN_ICON_FOLDER, 'o', .ctrl = true, .run = open_level},
    [QN_DO_SAVE] = {"Save every room", QN_ICON_SAVE, 's', .ctrl = true, .run = save},
    [QN_DO_SAVE_AS] = {"Save as", QN_ICON_COPY, 's', .ctrl = true, .shift = true, .run = save_as},
    [QN_DO_EXPORT] = {"Export for Tiled", QN_ICON_LAYERS, 'e', .ctrl = true, .run = export_map,
                      .can_run = is_flat},
    [QN_DO_UNDO] = {"Undo", QN_ICON_UNDO, 'z', .ctrl = true, .run = undo, .can_run = can_undo,
                    .repeats = true},
    [QN_DO_REDO] = {"Redo", QN_ICON_REDO, 'y', .ctrl = true, .run = redo, .can_run = can_redo,
                    .repeats = true},
    [QN_DO_CUT] = {"Cut", QN_ICON_CUT, 'x', .ctrl = true, .run = cut, .can_run = has_cells},
    [QN_DO_COPY] = {"Copy", QN_ICON_COPY, 'c', .ctrl = true, .run = copy, .can_run = has_cells},
    [QN_DO_PASTE] = {"Paste", QN_ICON_PASTE, 'v', .ctrl = true, .run = paste, .can_run = can_paste},
    [QN_DO_DELETE] = {"Delete", QN_ICON_TRASH, .control = QN_CONTROL_DELETE, .run = delete_selected,
                      .can_run = has_anything},
    [QN_DO_FILL] = {"Fill the selection", QN_ICON_FILL, .control = QN_CONTROL_RETURN, .run = fill,
                    .can_run = has_cells},
    [QN_DO_TURN] = {"Turn clockwise", QN_ICON_REDO, 'z', .run = turn, .can_run = paints_cells},
    [QN_DO_TURN_BACK] = {"Turn back", QN_ICON_UNDO, 'z', .shift = true, .run = turn_back,
                         .can_run = paints_cells},
    [QN_DO_FLIP_X] = {"Flip left and right", QN_ICON_RIGHT, 'x', .run = flip_x,
                      .can_run = paints_cells},
    [QN_DO_FLIP_Y] = {"Flip top and bottom", QN_ICON_DOWN, 'y', .run = flip_y,
                      .can_run = paints_cells},
    [QN_DO_SELECT_ALL] = {"Select all", QN_ICON_SELECT, 'a', .ctrl = true, .run = select_all},
    [QN_DO_DESELECT] = {"Deselect, or the menu", QN_ICON_CLOSE, .control = QN_CONTROL_ESCAPE,
                        .run = deselect, .can_run = can_deselect},
    [QN_DO_FRAME] = {"Show the whole level", QN_ICON_SEARCH, .control = QN_CONTROL_HOME,
                     .run = frame},
    [QN_DO_FOLLOW] = {"Follow the player", QN_ICON_EYE, .control = QN_CONTROL_END, .run = follow},
    [QN_DO_WORLD] = {"Show all the rooms", QN_ICON_FLAG, 'o', .run = toggle_world,
                     .can_run = has_rooms},
    [QN_DO_LAYER_UP] = {"Show more height", QN_ICON_UP, .control = QN_CONTROL_PAGE_UP,
                        .run = layer_up, .can_run = has_layers},
    [QN_DO_LAYER_DOWN] = {"Show less height", QN_ICON_DOWN, .control = QN_CONTROL_PAGE_DOWN,
                          .run = layer_down, .can_run = has_layers},
    [QN_DO_NEXT_LAYER] = {"Work on the next layer", QN_ICON_LAYERS, 'n', .run = next_layer,
                          .can_run = has_named_layers},
    [QN_DO_GRID] = {"Grid", QN_ICON_GRID, 'g', .ctrl = true, .run = toggle_grid},
    [QN_DO_GHOST] = {"Show the winning run", QN_ICON_GHOST, 'h', .run = toggle_ghost,
                     .can_run = is_beaten},
    [QN_DO_RESTART] = {"Back to the level's start", QN_ICON_REWIND, 'r', .ctrl = true,
                       .run = restart},
    [QN_DO_FREEZE] = {"Run or freeze the game", QN_ICON_PAUSE, .control = QN_CONTROL_F5,
                      .run = toggle_freeze},
    [QN_DO_STEP] = {"Step one tick", QN_ICON_STEP, .control = QN_CONTROL_F6, .run = step,
                    .repeats = true},
    [QN_DO_HELP] = {"Help", QN_ICON_HELP, .control = QN_CONTROL_F1, .run = help},
    [QN_DO_PLAY] = {"Play on", QN_ICON_PLAY, .control = QN_CONTROL_TAB, .run = qn_editor_close},
};

const qn_command qn_editor_tools[QN_TOOL_COUNT] = {
    [QN_TOOL_POINTER] = {"Move entities", QN_ICON_POINTER, 'v',
                         .advice = "Click an entity to change it. Drag it to move it."},
    [QN_TOOL_PAINT] = {"Paint", QN_ICON_BRUSH, 'b', .advice = "Click or drag to paint."},
    [QN_TOOL_ERASE] = {"Erase", QN_ICON_ERASER, 'e',
                       .advice = "Click an entity, or drag over cells."},
    [QN_TOOL_LINE] = {"Line", QN_ICON_LINE, 'l', .can_run = paints_cells,
                      .advice = "Drag from end to end."},
    [QN_TOOL_RECTANGLE] = {"Rectangle", QN_ICON_RECTANGLE, 'r', .can_run = paints_cells,
                           .advice = "Drag from corner to corner."},
    [QN_TOOL_FILL] = {"Fill", QN_ICON_FILL, 'g', .can_run = paints_cells,
                      .advice = "Click to replace all the like cells that join."},
    [QN_TOOL_PICK] =
        {"Pick", QN_ICON_PICKER, 'i',
         .advice = "Click a cell or an entity to paint with it, or drag over cells for a stamp."},
    [QN_TOOL_SELECT] = {"Select and move cells", QN_ICON_SELECT, 'm',
                        .advice = "Drag over cells. Drag the selection to move it."},
};

bool qn_command_can_run(const qn_editor *editor, const qn_command *command) {
    return !command->can_run || command->can_run(editor);
}
