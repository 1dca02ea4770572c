/* Gathers the game's Lua files and a mod's into the simulation's content, which a replay carries.
 * Each part of it is a line "KIND SIZE PATH", that many bytes, and a line end. */
#include "city.h"

#include <stdlib.h>
#include <string.h>

static void add_part(qn_buffer *content, source_kind kind, const char *path, const char *text) {
    qn_buffer_print(content, "%c %zu %.*s\n%s\n", kind, strlen(text), (int)strcspn(path, "\r\n"),
                    path, text);
}

/* `shown` is its name in messages, which for the game's own files is the same on any machine. */
static void add_file(qn_buffer *content, source_kind kind, const char *path, const char *shown) {
    qn_script script;
    qn_error err;
    if (qn_script_load(&script, path, &err)) {
        add_part(content, kind, shown, script.text.size ? script.text.bytes : "");
    } else {
        add_part(content, SOURCE_PROBLEM, shown, err.message);
    }
    qn_script_free(&script);
}

static void add_folder(qn_buffer *content, const char *folder, const char *shown) {
    qn_folder_listing listing = {0};
    qn_error err;
    if (!qn_folder_list(folder, &listing, &err)) {
        add_part(content, SOURCE_PROBLEM, shown, err.message);
        return;
    }
    /* One more than is allowed is enough to have them refused. */
    for (int32_t i = 0, added = 0; i < listing.count && added <= MAX_SCRIPTS; i++) {
        const char *name = listing.names[i];
        if (name[0] != '.' && qn_path_has_extension(name, ".lua")) {
            add_file(content, SOURCE_SCRIPT, qn_path_join(folder, name).text,
                     qn_path_join(shown, name).text);
            added++;
        }
    }
    qn_folder_listing_free(&listing);
}

void city_read_sources(const qn_sim *sim, qn_buffer *content) {
    const char *assets = qn_sim_asset_folder(sim);
    const char *mods = qn_setting_text(qn_sim_settings(sim), SETTING_MODS);
    add_file(content, SOURCE_LIBRARY, qn_path_join(assets, "story.lua").text, "story.lua");
    add_folder(content, qn_path_join(assets, "scripts").text, "scripts");
    if (mods[0] && !qn_file_stat(mods).is_folder) {
        add_part(content, SOURCE_NO_MODS, mods, "");
    } else if (mods[0]) {
        add_part(content, SOURCE_MODS, mods, "");
        add_folder(content, mods, mods);
    }
}

static uint64_t add_stamp(uint64_t stamp, const char *path) {
    qn_file_info info = qn_file_stat(path);
    return qn_hash_mix(stamp, qn_hash_mix((uint64_t)info.modified_ns, (uint64_t)info.size));
}

/* A folder's time changes when a file is added or removed. */
uint64_t city_sources_stamp(const qn_sim *sim) {
    const char *assets = qn_sim_asset_folder(sim);
    const char *mods = qn_setting_text(qn_sim_settings(sim), SETTING_MODS);
    uint64_t stamp = 0;
    const char *content = qn_sim_content(sim, &stamp);
    stamp = add_stamp(qn_hash_bytes(mods, strlen(mods), stamp), mods);
    stamp = add_stamp(stamp, qn_path_join(assets, "scripts").text);
    bool is_mod = false;
    for (source part; city_next_source(&content, &part);) {
        is_mod |= part.kind == SOURCE_MODS;
        stamp =
            add_stamp(stamp, is_mod ? part.path.text : qn_path_join(assets, part.path.text).text);
    }
    return stamp;
}

bool city_next_source(const char **content, source *part) {
    if (**content == '\0') {
        return false;
    }
    char *path = NULL;
    size_t size = strtoul(*content + 1, &path, 10);
    const char *line_end = strchr(path, '\n');
    if (*path != ' ' || !line_end || size >= strlen(line_end + 1)) {
        return false;
    }
    *part =
        (source){(source_kind)(*content)[0],
                 qn_path_format("%.*s", (int)(line_end - path - 1), path + 1), line_end + 1, size};
    *content = part->text + size + 1;
    return true;
}
