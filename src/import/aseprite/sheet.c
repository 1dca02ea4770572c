/* The JSON that Aseprite exports beside a sprite sheet, in hash or array form. */
#include "core/files.h"
#include "core/json.h"
#include "import/aseprite/document.h"
#include "render/texture.h"

#include <quoin/file.h>
#include <quoin/number.h>

#include <string.h>

enum { USUAL_MILLISECONDS = 100 };

typedef struct {
    qn_json file;
    qn_aseprite *animation;
    QN_ARRAY(const char *) names; /* Of the frames, as they are listed. */
} reader;

static const char *keep_member(reader *self, const json_t *node, const char *key) {
    const json_t *text = json_object_get(node, key);
    return qn_ase_keep_text(self->animation, json_string_value(text), json_string_length(text));
}

/* Aseprite writes some numbers as strings. A member that is missing leaves `out` alone. */
static bool read_int(const reader *self, const json_t *node, const char *key, int32_t low,
                     int32_t high, int32_t *out) {
    const json_t *member = json_object_get(node, key);
    if (!member) {
        return true;
    }
    double value = json_number_value(member);
    const bool numeric =
        json_is_number(member) ||
        (json_is_string(member) && qn_number_parse(json_string_value(member), &value));
    if (!numeric || value < low || value > high || value != floor(value)) {
        return qn_json_fail(&self->file, node, key, "\"%s\" must be a whole number from %d to %d",
                            key, low, high);
    }
    *out = (int32_t)value;
    return true;
}

/* Reads whichever of x, y, w and h the member `key` has. */
static bool read_rect(const reader *self, const json_t *node, const char *key, qn_rect *out) {
    const json_t *rect = json_object_get(node, key);
    int32_t x = 0;
    int32_t y = 0;
    int32_t width = 0;
    int32_t height = 0;
    const bool ok = read_int(self, rect, "x", -QN_MAX_SIDE, QN_MAX_SIDE, &x) &&
                    read_int(self, rect, "y", -QN_MAX_SIDE, QN_MAX_SIDE, &y) &&
                    read_int(self, rect, "w", 0, QN_MAX_SIDE, &width) &&
                    read_int(self, rect, "h", 0, QN_MAX_SIDE, &height);
    *out = (qn_rect){(float)x, (float)y, (float)width, (float)height};
    return ok;
}

/* Aseprite often writes the path as it was typed, on the artist's machine. The picture of that
 * name beside the JSON file is then the one meant. */
static bool load_picture(reader *self, const json_t *meta) {
    const char *written = json_string_value(json_object_get(meta, "image"));
    if (!written) {
        return qn_json_fail(&self->file, self->file.root, "meta",
                            "not an Aseprite sheet: \"meta\" names no \"image\"");
    }
    qn_path path = qn_path_resolve(self->file.path, written);
    if (!qn_file_stat(path.text).exists) {
        path = qn_path_resolve(self->file.path, qn_path_name(written));
    }
    qn_error cause;
    self->animation->texture = qn_texture_load(path.text, QN_FILTER_NEAREST, &cause);
    return self->animation->texture ||
           qn_json_fail(&self->file, meta, "image", "%s", cause.message);
}

static bool read_frame(reader *self, const json_t *frames, const json_t *node) {
    qn_aseprite *animation = self->animation;
    if (!json_is_object(json_object_get(node, "frame"))) {
        return qn_json_fail(&self->file, frames, NULL, "frame %d has no \"frame\" rectangle",
                            animation->frames.count);
    }
    if (json_is_true(json_object_get(node, "rotated"))) {
        return qn_json_fail(&self->file, node, "rotated",
                            "rotated frames are not supported: pack the sheet without rotation");
    }
    qn_rect part;
    qn_rect trimmed;
    qn_rect whole;
    int32_t milliseconds = USUAL_MILLISECONDS;
    if (!read_rect(self, node, "frame", &part) ||
        !read_rect(self, node, "spriteSourceSize", &trimmed) ||
        !read_rect(self, node, "sourceSize", &whole) ||
        !read_int(self, node, "duration", 1, UINT16_MAX, &milliseconds)) {
        return false;
    }
    const qn_sprite sprite = {NULL, (int32_t)part.x, (int32_t)part.y, (int32_t)part.w,
                              (int32_t)part.h};
    const qn_image *picture = qn_texture_image(animation->texture);
    if (sprite.x < 0 || sprite.y < 0 || sprite.x + sprite.width > picture->width ||
        sprite.y + sprite.height > picture->height) {
        return qn_json_fail(&self->file, node, "frame", "frame %d lies outside the %dx%d picture",
                            animation->frames.count, picture->width, picture->height);
    }
    animation->width = qn_max(animation->width, (int32_t)qn_maxf(whole.w, part.w));
    animation->height = qn_max(animation->height, (int32_t)qn_maxf(whole.h, part.h));
    *QN_PUSH(animation->frames) = (qn_aseprite_frame){sprite, {trimmed.x, trimmed.y}, milliseconds};
    return true;
}

static bool read_frames(reader *self) {
    json_t *frames = json_object_get(self->file.root, "frames");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(frames); i++) {
        const char *name =
            json_string_value(json_object_get(json_array_get(frames, i), "filename"));
        *QN_PUSH(self->names) = name ? name : "";
        ok = read_frame(self, frames, json_array_get(frames, i));
    }
    for (void *at = json_object_iter(frames); ok && at; at = json_object_iter_next(frames, at)) {
        *QN_PUSH(self->names) = json_object_iter_key(at);
        ok = read_frame(self, frames, json_object_iter_value(at));
    }
    return ok && (self->animation->frames.count > 0 ||
                  qn_json_fail(&self->file, self->file.root, "frames", "the sheet has no frames"));
}

static bool read_tag(reader *self, const json_t *node) {
    qn_aseprite_tag tag = {.name = keep_member(self, node, "name")};
    tag.data = keep_member(self, node, "data");
    const char *direction = keep_member(self, node, "direction");
    const bool bounces_back = strcmp(direction, "pingpong_reverse") == 0;
    tag.reversed = bounces_back || strcmp(direction, "reverse") == 0;
    tag.bounces = bounces_back || strcmp(direction, "pingpong") == 0;
    if (!tag.reversed && !tag.bounces && direction[0] && strcmp(direction, "forward") != 0) {
        return qn_json_fail(&self->file, node, "direction", "the direction \"%s\" is not supported",
                            direction);
    }
    bool ok = read_int(self, node, "from", 0, UINT16_MAX, &tag.first);
    tag.last = tag.first;
    ok = ok && read_int(self, node, "to", tag.first, UINT16_MAX, &tag.last) &&
         read_int(self, node, "repeat", 0, UINT16_MAX, &tag.passes);
    *QN_PUSH(self->animation->tags) = tag;
    return ok;
}

static bool read_slice(reader *self, const json_t *node) {
    const char *name = keep_member(self, node, "name");
    const char *data = keep_member(self, node, "data");
    const json_t *keys = json_object_get(node, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        qn_aseprite_slice slice = {.name = name, .data = data};
        qn_rect pivot;
        if (!read_int(self, key, "frame", 0, INT32_MAX, &slice.frame) ||
            !read_rect(self, key, "bounds", &slice.bounds) ||
            !read_rect(self, key, "center", &slice.centre) ||
            !read_rect(self, key, "pivot", &pivot)) {
            return false;
        }
        slice.pivot = qn_v2(pivot.x, pivot.y);
        *QN_PUSH(self->animation->slices) = slice;
    }
    return true;
}

static bool read_each(reader *self, const json_t *list, bool (*read)(reader *, const json_t *)) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read(self, json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

bool qn_ase_read_sheet(qn_aseprite *animation, const char *path, qn_error *err) {
    reader self = {.animation = animation};
    if (!qn_json_open(&self.file, path, err)) {
        return false;
    }
    const json_t *meta = json_object_get(self.file.root, "meta");
    const bool ok =
        load_picture(&self, meta) && read_frames(&self) &&
        read_each(&self, json_object_get(meta, "frameTags"), read_tag) &&
        read_each(&self, json_object_get(meta, "slices"), read_slice) &&
        (qn_ase_follow_numbers(animation, self.names.items) ||
         qn_json_fail(&self.file, meta, "frameTags", "a tag reaches past the sheet's %d frames",
                      animation->frames.count));
    qn_free((void *)self.names.items);
    qn_json_close(&self.file);
    return ok;
}
