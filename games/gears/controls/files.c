/* The machines and gears that go in and out. */
#include "desk.h"

#include <quoin/document.h>
#include <quoin/export.h>

static const char *const FORMATS[] = {".stl", ".3mf", ".obj", ".glb", ".svg", ".dxf", ".csv"};
static const char *const FORMAT_NAMES[] = {"STL", "3MF", "OBJ", "GLB", "SVG", "DXF", "CSV"};

/* The same gear, with finer curves. */
static qn_gear for_export(qn_gear gear, const qn_placement *placement) {
    gear.tolerance = cog_typed_value(placement->fields[GEARS_EXPORT_TOLERANCE]);
    return gear;
}

static double kerf_of(const qn_sim *sim) {
    return qn_sim_settings(sim)->numbers[GEARS_SETTING_KERF];
}

bool gears_write_gear(void *bench, const qn_sim *sim, const char *path, qn_error *err) {
    gears_workbench *own = bench;
    const int32_t index = qn_level_find(qn_sim_level(sim), own->selected);
    const qn_gear gear = index < 0 ? for_export(cog_gear(&own->template_gear), &own->template_gear)
                                   : for_export(gears_review_of(own, sim)->cogs[index].gear,
                                                &qn_sim_level(sim)->placements.items[index]);
    return qn_export_takes_outline(path) ? qn_gear_export_for_cutter(&gear, kerf_of(sim), path, err)
                                         : qn_gear_export(&gear, path, err);
}

bool gears_write_machine(void *bench, const qn_sim *sim, const char *path, qn_error *err) {
    const gears_parts *parts = gears_parts_of(sim);
    qn_cog cogs[GEARS_MAX];
    for (int32_t i = 0; i < parts->count; i++) {
        const gears_body *body = gears_body_at(sim, i);
        cogs[i] = parts->cogs[i];
        cogs[i].gear = for_export(cogs[i].gear, &qn_sim_level(sim)->placements.items[i]);
        if (body->parent >= 0) { /* The physics lets a pin stray a little. */
            cogs[i].pose = qn_pose_to_world(parts->cogs[body->parent].pose, body->anchor);
            cogs[i].pose.angle = parts->cogs[i].pose.angle;
        }
    }
    if (gears_review_of(bench, sim)->flaws.count > 0) {
        gears_say(bench, "The machine was exported with its flaws.");
    }
    return qn_machine_export(cogs, parts->count, &(qn_machine_output){path, kerf_of(sim)}, err);
}

/* The chosen format comes first, and a name may have any other. */
void gears_export_gear(const gears_desk *desk) {
    qn_path extensions = qn_path_format("%s", FORMATS[desk->bench->export_format]);
    for (int32_t i = 0; i < QN_COUNT(FORMATS); i++) {
        extensions = qn_path_format("%s %s", extensions.text, FORMATS[i]);
    }
    const qn_path name =
        qn_path_format("gear-%d", (int32_t)gears_edited_gear(desk)->fields[GEARS_TEETH]);
    qn_document_export(
        desk->shot->document,
        &(qn_export){"Export the gear", name.text, extensions.text, gears_write_gear, desk->bench});
}

void gears_export_machine(const gears_desk *desk) {
    qn_document_export(desk->shot->document, &(qn_export){"Export every part", "gearbox", ".zip",
                                                          gears_write_machine, desk->bench});
}

void gears_save(const gears_desk *desk, bool choosing) {
    gears_keep_positions(desk);
    (choosing ? qn_document_save_as : qn_document_save)(desk->shot->document);
}

void gears_open_preset(const gears_desk *desk, gears_machine machine, const qn_gearbox *box) {
    qn_level level = qn_level_empty(&gears_game.tables);
    level.seed = qn_hash_mix(qn_sim_level(desk->sim)->seed, (uint64_t)qn_sim_ticks(desk->sim));
    level.settings.numbers[GEARS_SETTING_MACHINE] = machine;
    level.settings.numbers[GEARS_SETTING_KERF] = kerf_of(desk->sim);
    qn_rng rng = qn_rng_seed(level.seed);
    if (gears_generate(&level, &rng, NULL)) {
        if (box) {
            gears_place_gearbox(&level, box);
        }
        qn_document_replace(desk->shot->document, &level);
    }
    qn_level_free(&level);
}

void gears_show_format_choice(const gears_desk *desk) {
    qn_ui_choice(desk->ui, "##Format", &desk->bench->export_format, FORMAT_NAMES,
                 QN_COUNT(FORMAT_NAMES));
}
