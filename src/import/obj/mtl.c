/* The lines of MTL files. Nothing in one is fatal: what cannot be read is named as left out. */
#include "import/obj/mtl.h"

#include "core/arena.h"
#include "core/files.h"
#include "core/lines.h"
#include "import/obj/scan.h"

#include <quoin/file.h>

#include <string.h>

const qn_mtl_unused qn_mtl_unused_maps[] = {{"map_ka", "ambient maps"},
                                            {"map_ks", "specular maps"},
                                            {"map_ns", "gloss maps"},
                                            {"refl", "reflection maps"},
                                            {"map_refl", "reflection maps"},
                                            {"disp", "displacement"},
                                            {"map_disp", "displacement"},
                                            {"decal", "decals"},
                                            {NULL}};

typedef struct {
    const char *keyword;
    qn_mtl_trait trait;
} keyword_row;

static const keyword_row VALUES[] = {{"kd", QN_MTL_DIFFUSE},  {"ke", QN_MTL_EMISSION},
                                     {"ks", QN_MTL_SPECULAR}, {"ns", QN_MTL_SHININESS},
                                     {"d", QN_MTL_OPACITY},   {"tr", QN_MTL_TRANSPARENCY},
                                     {"pm", QN_MTL_METAL},    {"pr", QN_MTL_ROUGHNESS}};
static const keyword_row MAPS[] = {
    {"map_kd", QN_MTL_DIFFUSE}, {"map_ke", QN_MTL_EMISSION}, {"map_emissive", QN_MTL_EMISSION},
    {"map_d", QN_MTL_OPACITY},  {"map_pm", QN_MTL_METAL},    {"map_pr", QN_MTL_ROUGHNESS},
    {"bump", QN_MTL_BUMP},      {"map_bump", QN_MTL_BUMP},   {"norm", QN_MTL_NORMAL},
    {"map_kn", QN_MTL_NORMAL}};

static qn_path lower_case(const char *word) {
    qn_path lower = qn_path_format("%s", word);
    for (char *at = lower.text; *at; at++) {
        *at = qn_lower_case(*at);
    }
    return lower;
}

/* Takes up to `most` numbers, and returns how many there were. */
static int32_t take_numbers(qn_lines *lines, float *out, int32_t most) {
    int32_t count = 0;
    for (float number; count < most; count++) {
        if (!qn_scan_float(&(qn_scan){lines->rest}, &number) || !isfinite(number)) {
            break;
        }
        out[count] = number;
        qn_lines_word(lines);
    }
    return count;
}

static void read_value(qn_obj *obj, qn_lines *lines, qn_mtl_entry *entry, qn_mtl_trait trait) {
    if (strncmp(lines->rest, "-halo", strlen("-halo")) == 0) {
        qn_lines_word(lines);
    }
    float numbers[3];
    const int32_t count = take_numbers(lines, numbers, 3);
    if (count == 0) {
        qn_omit(&obj->job.model->left_out, "line %d of %s, which lacks a number", lines->number,
                qn_path_name(entry->library));
        return;
    }
    entry->has[trait] = true;
    entry->values[trait] = count == 3 ? qn_v3(numbers[0], numbers[1], numbers[2])
                                      : qn_v3(numbers[0], numbers[0], numbers[0]);
}

/* Whether the line goes on with `option` as a word, which is then taken. */
static bool take_option(qn_lines *lines, const char *option) {
    const size_t length = strlen(option);
    const bool is_next =
        strncmp(lines->rest, option, length) == 0 && qn_is_blank(lines->rest[length]);
    if (is_next) {
        qn_lines_word(lines);
    }
    return is_next;
}

/* Steps over an option that changes nothing here, or is named as left out. */
static bool skip_option(qn_obj *obj, qn_lines *lines) {
    static const char *const WITH_ONE_WORD[] = {"-blendu", "-blendv",  "-cc",   "-boost",
                                                "-texres", "-imfchan", "-type", "-colorspace"};
    for (int32_t i = 0; i < QN_COUNT(WITH_ONE_WORD); i++) {
        if (take_option(lines, WITH_ONE_WORD[i])) {
            qn_lines_word(lines);
            return true;
        }
    }
    float numbers[3] = {0, 0, 0};
    if (take_option(lines, "-t")) {
        take_numbers(lines, numbers, 3);
        if (numbers[0] != 0 || numbers[1] != 0) {
            qn_omit(&obj->job.model->left_out, "the turbulence of maps (-t)");
        }
        return true;
    }
    numbers[1] = 1;
    if (take_option(lines, "-mm")) {
        take_numbers(lines, numbers, 2);
        if (numbers[0] != 0 || numbers[1] != 1) {
            qn_omit(&obj->job.model->left_out, "the base and gain of maps (-mm)");
        }
        return true;
    }
    return false;
}

/* The rest of the line, without any quotation marks around it. */
static const char *keep_name(qn_obj *obj, qn_lines *lines) {
    const char *rest = qn_lines_rest(lines);
    const size_t length = strlen(rest);
    const bool is_quoted = length >= 2 && rest[0] == '"' && rest[length - 1] == '"';
    char *name = qn_arena_copy(&obj->memory, rest, length + 1);
    name[length - is_quoted] = '\0';
    return name + is_quoted;
}

static void read_map(qn_obj *obj, qn_lines *lines, qn_mtl_map *map) {
    float scale[3] = {1, 1, 1};
    float offset[3] = {0, 0, 0};
    *map = (qn_mtl_map){.layout = qn_plain_layouts().of[0], .strength = 1};
    for (bool more = true; more;) {
        if (take_option(lines, "-s")) {
            take_numbers(lines, scale, 3);
        } else if (take_option(lines, "-o")) {
            take_numbers(lines, offset, 3);
        } else if (take_option(lines, "-bm")) {
            take_numbers(lines, &map->strength, 1);
        } else if (take_option(lines, "-clamp")) {
            const bool clamps = strcmp(qn_lines_word(lines), "on") == 0;
            map->layout.across = map->layout.down = clamps ? QN_EDGE_CLAMP : QN_EDGE_REPEAT;
        } else {
            more = skip_option(obj, lines);
        }
    }
    /* The file's v runs up the picture, and the mesh's down it. */
    map->layout.u_axis.x = scale[0];
    map->layout.v_axis.y = scale[1];
    map->layout.offset = qn_v2(offset[0], 1 - scale[1] - offset[1]);
    const char *name = keep_name(obj, lines);
    map->name = name[0] && strcmp(name, ".") != 0 ? name : NULL; /* Blender's, for a lost one. */
}

static void read_line(qn_obj *obj, qn_lines *lines, const char *keyword, qn_mtl_entry *entry) {
    for (int32_t i = 0; i < QN_COUNT(VALUES); i++) {
        if (strcmp(keyword, VALUES[i].keyword) == 0) {
            read_value(obj, lines, entry, VALUES[i].trait);
        }
    }
    for (int32_t i = 0; i < QN_COUNT(MAPS); i++) {
        if (strcmp(keyword, MAPS[i].keyword) == 0) {
            read_map(obj, lines, &entry->maps[MAPS[i].trait]);
        }
    }
    for (int32_t i = 0; qn_mtl_unused_maps[i].keyword; i++) {
        entry->unused_maps |= strcmp(keyword, qn_mtl_unused_maps[i].keyword) == 0 ? 1U << i : 0;
    }
}

static void read_entries(qn_obj *obj, const char *path, char *text) {
    const char *library = qn_arena_copy(&obj->memory, path, strlen(path) + 1);
    qn_mtl_entry *entry = NULL;
    for (qn_lines lines = {.next = text}; qn_lines_next(&lines) && !obj->job.failed;) {
        const qn_path keyword = lower_case(qn_lines_word(&lines));
        if (strcmp(keyword.text, "newmtl") == 0) {
            qn_name_index_set(&obj->material_places, qn_lines_rest(&lines), obj->materials.count);
            entry = QN_PUSH(obj->materials);
            *entry = (qn_mtl_entry){library};
            qn_model_job_spend(&obj->job, sizeof *entry);
        } else if (entry) {
            read_line(obj, &lines, keyword.text, entry);
        } else {
            qn_omit(&obj->job.model->left_out, "what comes before the first \"newmtl\" in %s",
                    qn_path_name(path));
        }
    }
}

/* Where it says, or else beside the model. Returns where it says if it is in neither place. */
static qn_path find_library(const qn_obj *obj, const char *name) {
    const qn_path stated = qn_path_resolve(obj->job.path, name);
    const qn_path beside = qn_path_resolve(obj->job.path, qn_path_name(stated.text));
    return !qn_file_stat(stated.text).exists && qn_file_stat(beside.text).exists ? beside : stated;
}

static void read_library(qn_obj *obj, const char *path) {
    const qn_file_info info = qn_file_stat(path);
    const bool is_empty = info.exists && info.size == 0; /* Or a device, which might never end. */
    if (is_empty || qn_name_index_find(&obj->libraries, path) >= 0 ||
        !qn_model_job_spend(&obj->job, (double)info.size + QN_MAX_PATH)) {
        return;
    }
    qn_name_index_set(&obj->libraries, path, 0);
    qn_buffer text;
    qn_error cause;
    if (qn_file_read_text(path, &text, &cause)) {
        read_entries(obj, path, text.bytes);
        qn_buffer_free(&text);
    } else {
        qn_omit(&obj->job.model->left_out, "%s", cause.message);
    }
}

/* The specification puts spaces between names, and exporters put them inside names. */
void qn_obj_read_libraries(qn_obj *obj, const char *names) {
    qn_path line = qn_path_format("%s", names);
    const qn_path whole = find_library(obj, keep_name(obj, &(qn_lines){.rest = line.text}));
    line = qn_path_format("%s", names);
    qn_lines words = {.rest = line.text};
    const char *first = qn_lines_word(&words);
    if (qn_file_stat(whole.text).exists || !qn_path_has_extension(first, ".mtl") ||
        !qn_lines_more(&words)) {
        read_library(obj, whole.text);
        return;
    }
    for (const char *name = first; name[0]; name = qn_lines_word(&words)) {
        read_library(obj, find_library(obj, name).text);
    }
}
