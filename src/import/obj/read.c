/* The lines of an OBJ file. */
#include "core/arena.h"
#include "core/extents.h"
#include "core/os.h"
#include "import/obj/obj.h"
#include "import/obj/scan.h"

#include <quoin/file.h>

#include <string.h>

typedef struct {
    qn_obj obj;
    qn_buffer pending; /* Text that has come, and does not end a line yet. */
    qn_scan scan;
    const char *object, *material;
    int32_t part; /* Theirs, or -1 until a face needs it. */
    int32_t group;
    qn_name_index part_places, groups;
    int32_t group_count;
    QN_ARRAY(qn_obj_corner) corners;
    QN_ARRAY(qn_obj_face) early_faces; /* They name vertices that come later in the file. */
} reader;

enum { MOST_NUMBERS = 7, SHOWN_LETTERS = 40, MOST_NAME_BYTES = 256 };

static int word_length(const char *word) {
    int length = 0;
    while (length < SHOWN_LETTERS && (unsigned char)word[length] > ' ') {
        length++;
    }
    return length;
}

static void fail_at_word(reader *self, const char *wanted, const char *word) {
    qn_model_job_fail(&self->obj.job, self->scan.line, "expected %s, not \"%.*s\"", wanted,
                      word_length(word), word);
}

/* Reads the line's numbers and returns how many. Any other word, such as "nan", gives NaN. */
static inline int32_t read_numbers(qn_scan *given, float numbers[MOST_NUMBERS]) {
    qn_scan scan = *given;
    int32_t count = 0;
    for (; count < MOST_NUMBERS && qn_scan_more(&scan); count++) {
        if (!qn_scan_float(&scan, &numbers[count])) {
            numbers[count] = NAN;
            do {
                scan.at++;
            } while (!qn_is_blank(*scan.at) && !qn_is_line_end(*scan.at));
        }
    }
    *given = scan;
    return count;
}

static void darken(qn_color *color) {
    if (color->a > 0) {
        *color = (qn_color){color->r > 127, color->g > 127, color->b > 127, UINT8_MAX};
    }
}

/* Colours run from 0 to 1, or in some files to 255. Those that came before the first to show that
 * were all but black. */
static qn_color read_color(qn_obj *obj, const float rgb[3]) {
    const float brightest = qn_maxf(rgb[0], qn_maxf(rgb[1], rgb[2]));
    if (brightest >= 2 && !obj->colors_are_bytes) {
        obj->colors_are_bytes = true;
        for (int32_t i = 0; i < obj->positions.count; i++) {
            darken(&obj->positions.items[i].color);
        }
        for (int32_t i = 0; i < obj->parts.count; i++) {
            qn_mesh_data *data = &obj->parts.items[i].data;
            for (int32_t k = 0; k < data->vertices.count; k++) {
                darken(&data->vertices.items[k].color);
            }
        }
    }
    const float scale = obj->colors_are_bytes ? 1.0F / UINT8_MAX : 1;
    return (qn_color){qn_level_to_byte(rgb[0] * scale), qn_level_to_byte(rgb[1] * scale),
                      qn_level_to_byte(rgb[2] * scale), UINT8_MAX};
}

static void read_position(reader *self) {
    float numbers[MOST_NUMBERS] = {NAN, NAN, NAN};
    const int32_t count = read_numbers(&self->scan, numbers);
    const qn_vec3 at = qn_v3(numbers[0], numbers[1], numbers[2]);
    if (!qn_v3_is_finite(at)) {
        qn_model_job_fail(&self->obj.job, self->scan.line, "a vertex needs three finite numbers");
        return;
    }
    const qn_color color = count >= 6 ? read_color(&self->obj, numbers + 3) : (qn_color){0};
    *QN_PUSH(self->obj.positions) = (qn_obj_position){at, color};
}

/* In the file, v runs up the picture. */
static void read_uv(reader *self) {
    float numbers[MOST_NUMBERS] = {0};
    read_numbers(&self->scan, numbers);
    *QN_PUSH(self->obj.uvs) =
        isfinite(numbers[0] + numbers[1]) ? qn_v2(numbers[0], 1 - numbers[1]) : qn_v2(0, 1);
}

static void read_normal(reader *self) {
    float numbers[MOST_NUMBERS] = {0};
    read_numbers(&self->scan, numbers);
    const qn_vec3 normal = qn_v3_normalize(qn_v3(numbers[0], numbers[1], numbers[2]));
    *QN_PUSH(self->obj.normals) = qn_v3_is_finite(normal) ? normal : qn_v3(0, 0, 0);
}

static int32_t find_part(reader *self) {
    enum { PART_BYTES = 1024 }; /* With its mesh and material. */
    const qn_path key = qn_path_format("%s\n%s", self->object, self->material);
    int32_t part = qn_name_index_find(&self->part_places, key.text);
    if (part < 0) {
        part = self->obj.parts.count;
        qn_name_index_set(&self->part_places, key.text, part);
        *QN_PUSH(self->obj.parts) = (qn_obj_part){self->object, self->material};
        qn_model_job_spend(&self->obj.job, PART_BYTES);
    }
    return part;
}

/* The file counts from 1, or back from the latest. Zero gives -1, and too far back INT32_MAX. */
static inline int32_t place_of(int32_t written, int32_t count) {
    if (written >= 0) {
        return written - 1;
    }
    return count + written >= 0 ? count + written : INT32_MAX;
}

/* Such as 3, 3/7, 3//5 or 3/7/5. */
static inline bool read_corner(const qn_obj *obj, qn_scan *scan, qn_obj_corner *corner) {
    int32_t position = 0, uv = 0, normal = 0;
    const bool has_position = qn_scan_int(scan, &position);
    if (*scan->at == '/') {
        scan->at++;
        qn_scan_int(scan, &uv);
    }
    if (*scan->at == '/') {
        scan->at++;
        qn_scan_int(scan, &normal);
    }
    *corner = (qn_obj_corner){place_of(position, obj->positions.count),
                              place_of(uv, obj->uvs.count), place_of(normal, obj->normals.count)};
    return has_position && qn_ends_word(scan->at);
}

static inline bool is_in_range(const qn_obj *obj, qn_obj_corner corner) {
    return corner.position >= 0 && corner.position < obj->positions.count &&
           corner.uv < obj->uvs.count && corner.normal < obj->normals.count;
}

static void read_face(reader *self) {
    qn_obj *obj = &self->obj;
    qn_scan scan = self->scan;
    bool is_ready = true;
    self->corners.count = 0;
    while (qn_scan_more(&scan)) {
        const char *word = scan.at;
        qn_obj_corner *corner = QN_PUSH(self->corners);
        if (!read_corner(obj, &scan, corner)) {
            fail_at_word(self, "a corner such as 3 or 3/7/5", word);
            return;
        }
        is_ready &= is_in_range(obj, *corner);
    }
    self->scan = scan;
    if (self->corners.count < 3) {
        qn_omit(&obj->job.model->left_out, "points and lines");
        return;
    }
    self->part = self->part < 0 ? find_part(self) : self->part;
    qn_obj_face face = {self->corners.items, self->corners.count, self->part, self->group,
                        scan.line};
    const size_t size = (size_t)face.count * sizeof *face.corners;
    if (is_ready) {
        qn_obj_add_face(obj, &face);
    } else if (qn_model_job_spend(&obj->job, (double)size + 2 * sizeof face)) {
        face.corners = qn_arena_copy(&obj->memory, face.corners, size);
        *QN_PUSH(self->early_faces) = face;
    }
}

/* The rest of the line, spaces inside it included. It may start with "#", as 3ds Max's names do. */
static qn_path read_rest(qn_scan *scan, size_t most) {
    qn_scan_more(scan);
    size_t length = strcspn(scan->at, "\r\n");
    while (length > 0 && qn_is_blank(scan->at[length - 1])) {
        length--;
    }
    return qn_path_format("%.*s", (int)(length < most ? length : most), scan->at);
}

static void rename_part(reader *self, const char **name) {
    const qn_path given = read_rest(&self->scan, MOST_NAME_BYTES);
    const size_t size = strlen(given.text) + 1;
    if (strcmp(given.text, *name) != 0 && qn_model_job_spend(&self->obj.job, (double)size + 64)) {
        *name = qn_arena_copy(&self->obj.memory, given.text, size);
        self->part = -1;
    }
}

static void read_group(reader *self) {
    qn_scan_more(&self->scan);
    const qn_path name = qn_path_format("%.*s", word_length(self->scan.at), self->scan.at);
    const bool is_flat = !name.text[0] || strcmp(name.text, "0") == 0 ||
                         strcmp(name.text, "off") == 0 || strcmp(name.text, "OFF") == 0;
    self->group = is_flat ? 0 : qn_name_index_find(&self->groups, name.text);
    if (self->group < 0) {
        self->group = ++self->group_count;
        qn_name_index_set(&self->groups, name.text, self->group);
        qn_model_job_spend(&self->obj.job, 128);
    }
}

static inline bool take_keyword(qn_scan *scan, const char *keyword) {
    const size_t length = strlen(keyword);
    for (size_t i = 0; i < length; i++) {
        if (scan->at[i] != keyword[i]) {
            return false;
        }
    }
    const bool is_whole = qn_ends_word(scan->at + length);
    scan->at += is_whole ? length : 0;
    return is_whole;
}

static void read_rare_line(reader *self) {
    qn_scan *scan = &self->scan;
    qn_omissions *left_out = &self->obj.job.model->left_out;
    if (take_keyword(scan, "o") || take_keyword(scan, "g")) {
        if (qn_scan_more(scan)) {
            rename_part(self, &self->object);
        }
    } else if (take_keyword(scan, "usemtl")) {
        rename_part(self, &self->material);
    } else if (take_keyword(scan, "s")) {
        read_group(self);
    } else if (take_keyword(scan, "mtllib")) {
        qn_obj_read_libraries(&self->obj, read_rest(scan, QN_MAX_PATH - 1).text);
    } else if (take_keyword(scan, "l") || take_keyword(scan, "p")) {
        qn_omit(left_out, "points and lines");
    } else if (take_keyword(scan, "cstype")) {
        qn_omit(left_out, "free-form curves and surfaces");
    }
}

static void read_lines(reader *self, const char *text) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    qn_scan *scan = &self->scan;
    const bool has_mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    for (scan->at = text + (has_mark ? strlen(BYTE_ORDER_MARK) : 0); !self->obj.job.failed;) {
        qn_scan_more(scan);
        if (take_keyword(scan, "v")) {
            read_position(self);
        } else if (take_keyword(scan, "f") || take_keyword(scan, "fo")) {
            read_face(self);
        } else if (take_keyword(scan, "vt")) {
            read_uv(self);
        } else if (take_keyword(scan, "vn")) {
            read_normal(self);
        } else {
            read_rare_line(self);
        }
        while (!qn_is_line_end(*scan->at)) {
            scan->at++;
        }
        if (!*scan->at) {
            return;
        }
        qn_scan_newline(scan);
    }
}

/* How much of the text is whole lines, of which none ends before `from`. A last carriage return may
 * be half of a line's end. */
static size_t whole_lines(const qn_buffer *text, size_t from) {
    for (size_t end = text->size; end > from; end--) {
        const char last = text->bytes[end - 1];
        if (last == '\n' || (last == '\r' && text->bytes[end] && text->bytes[end] != '\n')) {
            const size_t mark = last == '\n' && end >= 2 && text->bytes[end - 2] == '\r' ? 2 : 1;
            if (end == mark || text->bytes[end - mark - 1] != '\\') {
                return end;
            }
        }
    }
    return 0;
}

static bool take_piece(void *context, const char *bytes, size_t size) {
    reader *self = context;
    qn_obj *obj = &self->obj;
    qn_buffer *text = &self->pending;
    if (memchr(bytes, '\0', size)) {
        return qn_model_job_fail(&obj->job, 0,
                                 "not UTF-8 text (if it is UTF-16, save it again as UTF-8)");
    }
    qn_buffer_append(text, bytes, size);
    const size_t end = whole_lines(text, text->size - size);
    if (end > 0) {
        const char next = text->bytes[end];
        const int32_t listed = obj->positions.count + obj->uvs.count + obj->normals.count;
        text->bytes[end] = '\0';
        read_lines(self, text->bytes);
        text->bytes[end] = next;
        text->size -= end;
        memmove(text->bytes, text->bytes + end, text->size + 1);
        const int32_t added = obj->positions.count + obj->uvs.count + obj->normals.count - listed;
        qn_model_job_spend(&obj->job, (double)added * sizeof(qn_vec3));
    }
    return !obj->job.failed;
}

/* A file with no texture coordinates or normals at all may still name them. */
static void add_early_faces(reader *self) {
    qn_obj *obj = &self->obj;
    for (int32_t i = 0; i < self->early_faces.count && !obj->job.failed; i++) {
        const qn_obj_face *face = &self->early_faces.items[i];
        for (int32_t k = 0; k < face->count; k++) {
            qn_obj_corner *corner = (qn_obj_corner *)&face->corners[k];
            corner->uv = obj->uvs.count > 0 ? corner->uv : -1;
            corner->normal = obj->normals.count > 0 ? corner->normal : -1;
            if (!is_in_range(obj, *corner)) {
                qn_model_job_fail(&obj->job, face->line,
                                  "corner %d is out of range: the file has %d v, %d vt and %d vn",
                                  k + 1, obj->positions.count, obj->uvs.count, obj->normals.count);
                return;
            }
        }
        qn_obj_add_face(obj, face);
    }
}

static void hand_over_parts(qn_obj *obj) {
    qn_model *model = obj->job.model;
    for (int32_t i = 0; i < obj->parts.count && !obj->job.failed; i++) {
        qn_obj_part *part = &obj->parts.items[i];
        qn_material material = qn_obj_material(obj, part->material);
        if (part->data.vertices.items[0].color.a > 0) { /* They replace the material's colour. */
            material.color = (qn_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, material.color.a};
        }
        qn_model_add_part(model, (qn_model_part){part->name, qn_model_add_mesh(model, &part->data),
                                                 material, qn_y_up_to_z_up()});
    }
}

static void free_reader(reader *self) {
    qn_obj *obj = &self->obj;
    for (int32_t i = 0; i < obj->parts.count; i++) {
        qn_mesh_data_free(&obj->parts.items[i].data);
    }
    void *const arrays[] = {obj->positions.items, obj->uvs.items,      obj->normals.items,
                            obj->parts.items,     obj->made.items,     obj->sums.items,
                            obj->vertices.items,  obj->outline.items,  obj->triangles.items,
                            obj->materials.items, self->corners.items, self->early_faces.items};
    for (int32_t i = 0; i < QN_COUNT(arrays); i++) {
        qn_free(arrays[i]);
    }
    qn_name_index_free(&obj->material_places);
    qn_name_index_free(&obj->libraries);
    qn_name_index_free(&self->part_places);
    qn_name_index_free(&self->groups);
    qn_buffer_free(&self->pending);
    qn_arena_free(&obj->memory);
}

bool qn_model_read_obj(qn_model *model, const char *path, qn_error *err) {
    reader self = {.obj.job = {model, path, err},
                   .scan.line = 1,
                   .object = "defaultobject",
                   .material = "",
                   .part = -1};
    qn_obj *obj = &self.obj;
    if (qn_os_read_in_pieces(path, take_piece, &self, err)) {
        read_lines(&self, self.pending.bytes ? self.pending.bytes : "");
        add_early_faces(&self);
        if (obj->parts.count == 0) {
            qn_model_job_fail(&obj->job, 0, "it has no faces: no line starts with \"f\"");
        }
        qn_obj_finish_normals(obj);
        hand_over_parts(obj);
    } else {
        obj->job.failed = true;
    }
    free_reader(&self);
    return qn_model_job_end(&obj->job);
}
