/* The machines and gears that go in and out. */
#include "desk.h"

enum { QUESTION_WIDTH = 360 }; /* Points. */

static const char *const FORMATS[] = {".stl", ".obj", ".glb", ".svg", ".dxf", ".csv"};
static const char *const FORMAT_NAMES[] = {"STL", "OBJ", "GLB", "SVG", "DXF", "CSV"};

static qn_gear gear_to_export(const gears_desk *desk) {
    int32_t index = gears_selection(desk);
    const gears_parts *parts = gears_parts_of(desk->sim);
    qn_gear gear = index < 0 ? cog_gear(&desk->bench->template_gear)
                             : cog_fitted_gear(parts->cogs, parts->count, index);
    gear.tolerance = qn_gear_default().tolerance;
    return gear;
}

/* In the folder last used. It is not taken, since a gamepad cannot type another. */
static qn_path suggest_file(const gears_workbench *bench, const char *stem, const char *extension) {
    const char *folder = bench->folder.text[0] ? bench->folder.text : ".";
    return qn_path_unused(qn_path_join(folder, stem).text, extension);
}

void gears_ask_for_file(const gears_desk *desk, gears_errand errand) {
    gears_workbench *bench = desk->bench;
    const char *machine = qn_session_file(desk->session);
    qn_file_request request = {"Open a machine", machine[0] ? machine : bench->folder.text,
                               ".json"};
    qn_path suggestion;
    if (errand == GEARS_SAVING) {
        suggestion = suggest_file(bench, "machine", ".json");
        request = (qn_file_request){"Save the machine", machine[0] ? machine : suggestion.text,
                                    ".json", true};
    } else if (errand == GEARS_EXPORTING) {
        const char *extension = FORMATS[bench->export_format];
        const qn_path stem = qn_path_format("gear-%d", gear_to_export(desk).teeth);
        suggestion = suggest_file(bench, stem.text, extension);
        request = (qn_file_request){"Export the gear", suggestion.text, extension, true};
    }
    bench->errand = errand;
    qn_ui_ask_for_file(desk->ui, &request);
}

/* `file` is empty for a bundled machine. */
static void offer_level(const gears_desk *desk, const qn_level *level, const char *file) {
    qn_level_copy(&desk->bench->next_level, level);
    desk->bench->next_file = qn_path_format("%s", file);
}

static void open_next_level(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    qn_session_open(desk->session, &bench->next_level);
    qn_level_free(&bench->next_level);
    qn_session_set_file(desk->session, bench->next_file.text);
    gears_select(desk, 0);
    gears_frame_machine(bench, desk->sim);
    if (bench->next_file.text[0]) {
        gears_say(bench, false, "Opened %s", qn_path_name(bench->next_file.text));
    }
}

static void ask_about_unsaved(const gears_desk *desk) {
    qn_ui *ui = desk->ui;
    qn_ui_begin_dialog(ui, "Replace this machine?", QUESTION_WIDTH);
    qn_ui_label(ui, "It has changes that are not in a file.");
    qn_ui_columns(ui, 2);
    bool keeps = qn_ui_styled_button(ui, "Keep it", &(qn_button_style){QN_BUTTON_PRIMARY});
    bool replaces = qn_ui_styled_button(ui, "Replace", &(qn_button_style){QN_BUTTON_DANGER});
    if (qn_ui_end_dialog(ui) || keeps) {
        qn_level_free(&desk->bench->next_level);
    } else if (replaces) {
        open_next_level(desk);
    }
}

static void take_offered_level(const gears_desk *desk) {
    if (!desk->bench->next_level.tables) {
        return;
    }
    if (qn_session_unsaved(desk->session)) {
        ask_about_unsaved(desk);
    } else {
        open_next_level(desk);
    }
}

static bool run_errand(const gears_desk *desk, const char *path, qn_error *err) {
    if (desk->bench->errand == GEARS_EXPORTING) {
        qn_gear gear = gear_to_export(desk);
        return qn_gear_export(&gear, path, err);
    }
    if (desk->bench->errand == GEARS_SAVING) {
        gears_keep_positions(desk);
        return qn_session_save_level(desk->session, path, err);
    }
    qn_level level = {0};
    bool loaded = qn_level_load(&level, &gears_game.tables, path, err);
    if (loaded) {
        offer_level(desk, &level, path);
    }
    qn_level_free(&level);
    return loaded;
}

static void finish_errand(const gears_desk *desk, qn_path path) {
    gears_workbench *bench = desk->bench;
    qn_error err;
    bench->folder = qn_path_folder(path.text);
    if (!run_errand(desk, path.text, &err)) {
        gears_say(bench, true, "%s", err.message);
    } else if (bench->errand == GEARS_EXPORTING) {
        gears_say(bench, false, "Exported %s", qn_path_name(path.text));
    } else if (bench->errand == GEARS_SAVING) {
        gears_say(bench, false, "Saved %s", qn_path_name(path.text));
    }
}

void gears_save(const gears_desk *desk) {
    const qn_path file = qn_path_format("%s", qn_session_file(desk->session));
    if (file.text[0]) {
        desk->bench->errand = GEARS_SAVING;
        finish_errand(desk, file);
    } else {
        gears_ask_for_file(desk, GEARS_SAVING);
    }
}

void gears_open_preset(const gears_desk *desk, gears_machine machine) {
    qn_level level = qn_level_empty(&gears_game.tables);
    level.seed = qn_hash_mix(qn_sim_level(desk->sim)->seed, (uint64_t)qn_sim_ticks(desk->sim));
    level.settings.numbers[GEARS_SETTING_MACHINE] = machine;
    qn_rng rng = qn_rng_seed(level.seed);
    if (gears_generate(&level, &rng, NULL)) {
        offer_level(desk, &level, "");
    }
    qn_level_free(&level);
}

void gears_show_format_choice(const gears_desk *desk) {
    qn_ui_choice(desk->ui, "##Format", &desk->bench->export_format, FORMAT_NAMES,
                 QN_COUNT(FORMAT_NAMES));
}

void gears_show_file_dialogs(const gears_desk *desk) {
    take_offered_level(desk);
    qn_path path;
    if (qn_ui_file_chooser(desk->ui, &path) == QN_FILE_CHOSEN) {
        finish_errand(desk, path);
    }
}
