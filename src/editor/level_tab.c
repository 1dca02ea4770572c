/* The inspector's page for the whole level: its generator, its size and its rules. */
#include "editor/parts.h"

#include <quoin/number.h>

#include <inttypes.h>

enum { RANDOM_SEEDS = 1000000, LAST_NUMBER = 1000 };

/* The page's own fields start from the level, and again whenever that is another or resized. */
static void refresh_fields(qn_editor *editor) {
    const qn_level *level = qn_editor_level(editor);
    if (!editor->recipe.tables || level->edition != editor->panel_edition) {
        editor->recipe = (qn_level){.tables = level->tables,
                                    .seed = level->seed,
                                    .number = level->number,
                                    .settings = level->settings};
        editor->panel_edition = level->edition;
    }
    if (!qn_cell_equal(level->grid.size, editor->panel_size)) {
        editor->new_size = editor->panel_size = level->grid.size;
    }
}

static void generate(qn_editor *editor) {
    qn_settings settings = qn_editor_level(editor)->settings;
    qn_settings_copy_group(&settings, &editor->recipe.settings, QN_GROUP_GENERATOR);
    qn_level level = {0};
    qn_error err;
    if (!qn_generate(editor->game, &settings, editor->recipe.seed, editor->recipe.number,
                     qn_sim_asset_folder(editor->sim), &level, &err)) {
        qn_editor_complain(editor, &err);
        return;
    }
    qn_editor_start_level(editor, &level, false);
    qn_level_free(&level);
}

static void draw_generator(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    qn_level *recipe = &editor->recipe;
    qn_ui_heading(ui, "Generator");
    qn_path seed = qn_path_format("%" PRIu64, recipe->seed);
    uint64_t typed = 0;
    if (qn_ui_field(ui, "Seed", seed.text, sizeof seed.text) &&
        qn_number_parse_unsigned(seed.text, &typed)) {
        recipe->seed = typed;
    }
    qn_ui_number_int(ui, "Level number", &recipe->number, (qn_ui_range){1, LAST_NUMBER, 1});
    for (int32_t i = 0; i < recipe->tables->setting_count; i++) {
        if (recipe->tables->settings[i].group == QN_GROUP_GENERATOR) {
            qn_setting_widget(ui, &recipe->settings, i);
        }
    }
    qn_ui_columns(ui, 2);
    if (qn_ui_button(ui, "Generate")) {
        generate(editor);
    }
    if (qn_ui_styled_button(ui, "New seed", &(qn_button_style){.icon = QN_ICON_DICE})) {
        recipe->seed = qn_hash_mix(recipe->seed, (uint64_t)(editor->seconds * 1e6)) % RANDOM_SEEDS;
        generate(editor);
    }
    qn_ui_columns(ui, 1);
}

static void resize(qn_editor *editor) {
    qn_level level = {0};
    qn_level_copy(&level, qn_editor_level(editor));
    qn_cell shift = editor->resizes_at_start ? qn_cell_sub(editor->new_size, level.grid.size)
                                             : qn_cell_at(0, 0, 0);
    qn_error err;
    if (qn_level_resize(&level, editor->new_size, shift, &err) && qn_level_check(&level, &err)) {
        qn_level_copy(qn_session_draft(editor->session), &level);
        qn_editor_commit(editor);
        editor->eye.target = qn_v3_add(editor->eye.target, qn_cell_corner(shift));
    } else {
        qn_fail(&err, NULL, 0, "cannot resize: %s", err.message);
        qn_editor_complain(editor, &err);
    }
    qn_level_free(&level);
}

static void draw_size(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    qn_ui_range sides = {1, QN_MAX_SIDE, 1};
    qn_ui_heading(ui, "Size");
    qn_ui_number_int(ui, "Cells along x", &editor->new_size.x, sides);
    qn_ui_number_int(ui, "Cells along y", &editor->new_size.y, sides);
    if (qn_editor_is_3d(editor) && qn_editor_paints_cells(editor) &&
        !editor->game->editor.cell_height) {
        qn_ui_number_int(ui, "Layers", &editor->new_size.z, sides);
    }
    qn_ui_check(ui, "At the start", &editor->resizes_at_start);
    qn_ui_tooltip(ui, "Adds or removes cells before the first ones instead of after the last");
    qn_ui_enable(ui, !qn_cell_equal(editor->new_size, editor->panel_size));
    if (qn_ui_button(ui, "Resize")) {
        resize(editor);
    }
    qn_ui_enable(ui, true);
}

void qn_editor_draw_level_tab(qn_editor *editor) {
    qn_ui *ui = editor->host.ui;
    refresh_fields(editor);
    if (editor->game->generate) {
        draw_generator(editor);
    }
    draw_size(editor);
    qn_editor_setting_group(editor, QN_GROUP_RULES, "Rules");
    /* Moving on would drop the level, so unsaved work keeps it in place. */
    qn_ui_enable(ui, !qn_session_unsaved(editor->session));
    qn_editor_track_widget(
        editor, qn_ui_check(ui, "Stay on this level", &qn_session_draft(editor->session)->pinned));
    qn_ui_tooltip(ui, "A win starts this level again instead of the next. Editing switches it on");
    qn_ui_enable(ui, true);
}
