/* The scripts in the simulation's content, and what they declare. */
#include "city.h"

#include <string.h>

static void note_problem(catalog *scripts, const qn_error *err) {
    if (!scripts->problem.message[0]) {
        scripts->problem = *err;
    }
}

static bool load(catalog *scripts, qn_script *script, const source *part, qn_error *err) {
    qn_script_free(script);
    if (!qn_script_from_text(script, part->path.text, part->text, part->size, err)) {
        return false;
    }
    const char *name = qn_path_name(part->path.text);
    scripts->hash = qn_hash_bytes(name, strlen(name), qn_hash_mix(scripts->hash, script->hash));
    return true;
}

static bool read_part(catalog *scripts, const source *part, qn_error *err) {
    if (part->kind == SOURCE_LIBRARY) {
        return load(scripts, &scripts->library, part, err);
    }
    if (part->kind == SOURCE_MODS) {
        return true;
    }
    if (part->kind == SOURCE_NO_MODS) {
        qn_fail(&scripts->no_mods, part->path.text, 0, "no such folder (setting 'mods')");
        *err = scripts->no_mods;
        return false;
    }
    if (part->kind != SOURCE_SCRIPT) {
        return qn_fail(err, NULL, 0, "%.*s", (int)part->size, part->text);
    }
    if (scripts->file_count == MAX_SCRIPTS) {
        return qn_fail(err, part->path.text, 0, "past the limit of %d scripts", MAX_SCRIPTS);
    }
    int32_t index = scripts->file_count++;
    return load(scripts, &scripts->files[index], part, err) &&
           city_read_declarations(scripts, index, err);
}

static void read_all(catalog *scripts, const qn_sim *sim) {
    city_catalog_close(scripts);
    const char *content = qn_sim_content(sim, &scripts->content_hash);
    qn_error err;
    for (source part; city_next_source(&content, &part);) {
        if (!read_part(scripts, &part, &err)) {
            note_problem(scripts, &err);
        }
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
}

bool city_catalog_open(catalog *scripts, const qn_sim *sim, qn_error *err) {
    read_all(scripts, sim);
    if (scripts->no_mods.message[0]) {
        return qn_fail(err, NULL, 0, "%s", scripts->no_mods.message);
    }
    if (scripts->kind_count == 0) {
        const char *problem = scripts->problem.message;
        return qn_fail(err, qn_path_join(qn_sim_asset_folder(sim), "scripts").text, 0,
                       "no car is declared: %s",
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

void city_catalog_follow(catalog *scripts, const qn_sim *sim) {
    uint64_t hash = 0;
    qn_sim_content(sim, &hash);
    if (hash != scripts->content_hash) {
        read_all(scripts, sim);
    }
}
