/* Finds the game's Lua files and a mod's, and reads them again when they change. */
#include "city.h"

#include <string.h>

static uint64_t add_stamp(uint64_t stamp, const char *path) {
    qn_file_info info = qn_file_stat(path);
    return qn_hash_mix(stamp, qn_hash_mix((uint64_t)info.modified_ns, (uint64_t)info.size));
}

/* A folder's time changes when a file is added or removed. */
static uint64_t stamp_of(const catalog *scripts) {
    uint64_t stamp = add_stamp(add_stamp(0, scripts->assets.text), scripts->mods.text);
    stamp = add_stamp(stamp, scripts->library.path.text);
    for (int32_t i = 0; i < scripts->file_count; i++) {
        stamp = add_stamp(stamp, scripts->files[i].path.text);
    }
    return stamp;
}

static void note_problem(catalog *scripts, const qn_error *err) {
    if (!scripts->problem.message[0]) {
        scripts->problem = *err;
    }
}

static bool read_file(catalog *scripts, const char *path, qn_error *err) {
    if (scripts->file_count == MAX_SCRIPTS) {
        return qn_fail(err, path, 0, "past the limit of %d scripts", MAX_SCRIPTS);
    }
    int32_t index = scripts->file_count++;
    if (!qn_script_load(&scripts->files[index], path, err)) {
        return false;
    }
    const char *name = qn_path_name(path);
    scripts->hash =
        qn_hash_bytes(name, strlen(name), qn_hash_mix(scripts->hash, scripts->files[index].hash));
    return city_read_declarations(scripts, index, err);
}

static void read_folder(catalog *scripts, const char *folder) {
    qn_folder_listing listing = {0};
    qn_error err;
    if (!qn_folder_list(folder, &listing, &err)) {
        note_problem(scripts, &err);
        return;
    }
    for (int32_t i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        if (name[0] != '.' && qn_path_has_extension(name, ".lua") &&
            !read_file(scripts, qn_path_join(folder, name).text, &err)) {
            note_problem(scripts, &err);
        }
    }
    qn_folder_listing_free(&listing);
}

static void read_all(catalog *scripts, const qn_sim *sim) {
    city_catalog_close(scripts);
    scripts->assets = qn_path_join(qn_sim_asset_folder(sim), "scripts");
    scripts->mods = qn_path_format("%s", qn_setting_text(qn_sim_settings(sim), SETTING_MODS));
    qn_error err;
    if (!qn_script_load(&scripts->library, qn_path_join(qn_sim_asset_folder(sim), "story.lua").text,
                        &err)) {
        note_problem(scripts, &err);
    }
    scripts->hash = scripts->library.hash;
    read_folder(scripts, scripts->assets.text);
    if (scripts->mods.text[0]) {
        read_folder(scripts, scripts->mods.text);
    }
    for (int32_t i = 0; i < scripts->mission_count; i++) {
        const char *after = scripts->missions[i].after;
        if (after[0] &&
            city_find_mission(scripts->missions, scripts->mission_count, after) == NONE) {
            qn_fail(&err, scripts->files[scripts->mission_files[i]].path.text, 0,
                    "comes after '%s', but there is no such mission", after);
            note_problem(scripts, &err);
        }
    }
    scripts->stamp = stamp_of(scripts);
}

bool city_catalog_open(catalog *scripts, const qn_sim *sim, qn_error *err) {
    read_all(scripts, sim);
    if (scripts->mods.text[0] && !qn_file_stat(scripts->mods.text).is_folder) {
        return qn_fail(err, scripts->mods.text, 0, "no such folder (setting 'mods')");
    }
    if (scripts->kind_count == 0) {
        const char *problem = scripts->problem.message;
        return qn_fail(err, scripts->assets.text, 0, "no car is declared: %s",
                       problem[0] ? problem : "cars.lua is missing, or has none");
    }
    const char *first = qn_setting_text(qn_sim_settings(sim), SETTING_MISSION);
    if (first[0] && city_find_mission(scripts->missions, scripts->mission_count, first) == NONE) {
        return qn_fail(err, NULL, 0, "mission: there is none called '%s'%s%s", first,
                       scripts->problem.message[0] ? "; " : "", scripts->problem.message);
    }
    return true;
}

void city_catalog_close(catalog *scripts) {
    qn_script_free(&scripts->library);
    for (int32_t i = 0; i < scripts->file_count; i++) {
        qn_script_free(&scripts->files[i]);
    }
    memset(scripts, 0, sizeof *scripts);
}

void city_catalog_poll(catalog *scripts, const qn_sim *sim) {
    const char *mods = qn_setting_text(qn_sim_settings(sim), SETTING_MODS);
    if (stamp_of(scripts) != scripts->stamp || strcmp(mods, scripts->mods.text) != 0) {
        read_all(scripts, sim);
    }
}
