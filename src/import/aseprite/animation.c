/* A loaded animation: its tags and slices, its timing and its drawing. */
#include "core/arena.h"
#include "core/parts.h"
#include "import/aseprite/document.h"
#include "import/content.h"

#include <quoin/file.h>

#include <string.h>

enum { MILLISECONDS_PER_SECOND = 1000 };

const char *qn_ase_keep_text(qn_aseprite *animation, const void *text, size_t length) {
    if (length == 0) {
        return "";
    }
    if (!animation->texts) {
        animation->texts = QN_NEW(qn_arena);
    }
    char *copy = qn_arena_alloc(animation->texts, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

bool qn_aseprite_is_file(const char *path) {
    const qn_content content = qn_content_of_file(path);
    return content == QN_CONTENT_ASEPRITE || content == QN_CONTENT_SHEET;
}

qn_aseprite *qn_aseprite_load(const char *path, qn_error *err) {
    if (QN_LACKS(QN_PART_ASEPRITE)) {
        qn_fail_lacking(err, path, "Aseprite files");
        return NULL;
    }
    qn_buffer file;
    if (!qn_file_read(path, &file, err)) {
        return NULL;
    }
    qn_aseprite *animation = QN_NEW(qn_aseprite);
    const qn_content content = qn_content_of(&file, path);
    const bool is_sheet = content == QN_CONTENT_SHEET ||
                          (content != QN_CONTENT_ASEPRITE && qn_path_has_extension(path, ".json"));
    const bool ok = is_sheet ? qn_ase_read_sheet(animation, path, err)
                             : qn_ase_read_file(animation, &file, path, err);
    qn_buffer_free(&file);
    if (!ok) {
        qn_aseprite_destroy(animation);
        return NULL;
    }
    for (int32_t i = 0; i < animation->frames.count; i++) {
        animation->frames.items[i].sprite.texture = animation->texture;
    }
    return animation;
}

void qn_aseprite_destroy(qn_aseprite *animation) {
    if (!animation) {
        return;
    }
    qn_texture_destroy(animation->texture);
    qn_free(animation->frames.items);
    qn_free(animation->tags.items);
    qn_free(animation->slices.items);
    if (animation->texts) {
        qn_arena_free(animation->texts);
        qn_free(animation->texts);
    }
    qn_free(animation);
}

const qn_aseprite_tag *qn_aseprite_find_tag(const qn_aseprite *animation, const char *name) {
    for (int32_t i = 0; i < animation->tags.count; i++) {
        if (strcmp(animation->tags.items[i].name, name) == 0) {
            return &animation->tags.items[i];
        }
    }
    return NULL;
}

const qn_aseprite_slice *qn_aseprite_find_slice(const qn_aseprite *animation, const char *name,
                                                int32_t frame) {
    const qn_aseprite_slice *latest = NULL;
    for (int32_t i = 0; i < animation->slices.count; i++) {
        const qn_aseprite_slice *slice = &animation->slices.items[i];
        if (slice->frame <= frame && strcmp(slice->name, name) == 0 &&
            (!latest || slice->frame > latest->frame)) {
            latest = slice;
        }
    }
    return latest && latest->bounds.w > 0 && latest->bounds.h > 0 ? latest : NULL;
}

static qn_aseprite_tag tag_or_all(const qn_aseprite *animation, const qn_aseprite_tag *tag) {
    return tag ? *tag : (qn_aseprite_tag){.last = animation->frames.count - 1};
}

/* A step is the showing of one frame. A bounce shows the frames at its two ends only once. */
static int32_t steps_in_loop(const qn_aseprite_tag *tag) {
    const int32_t span = tag->last - tag->first;
    return tag->bounces ? qn_max(2 * span, 1) : span + 1;
}

static int64_t steps_in_all(const qn_aseprite_tag *tag) {
    const int64_t span = tag->last - tag->first;
    return tag->bounces && span > 0 ? tag->passes * span + 1 : tag->passes * (span + 1);
}

static int32_t frame_of_step(const qn_aseprite_tag *tag, int64_t step) {
    const int32_t span = tag->last - tag->first;
    const int32_t in_loop = (int32_t)(step % steps_in_loop(tag));
    const int32_t along = in_loop <= span ? in_loop : 2 * span - in_loop;
    return tag->reversed ? tag->last - along : tag->first + along;
}

static int64_t step_at(const qn_aseprite *animation, const qn_aseprite_tag *tag, int64_t ticks) {
    const qn_aseprite_frame *frames = animation->frames.items;
    const int32_t steps = steps_in_loop(tag);
    int64_t loop_milliseconds = frames[frame_of_step(tag, 0)].milliseconds;
    for (int32_t step = 1; step < steps; step++) {
        loop_milliseconds += frames[frame_of_step(tag, step)].milliseconds;
    }
    const int64_t now = ticks > 0 ? ticks * MILLISECONDS_PER_SECOND / QN_TICKS_PER_SECOND : 0;
    int64_t step = now / loop_milliseconds * steps;
    int64_t left = now % loop_milliseconds;
    while (left >= frames[frame_of_step(tag, step)].milliseconds) {
        left -= frames[frame_of_step(tag, step++)].milliseconds;
    }
    return step;
}

int32_t qn_aseprite_frame_at(const qn_aseprite *animation, const qn_aseprite_tag *tag,
                             int64_t ticks) {
    const qn_aseprite_tag run = tag_or_all(animation, tag);
    const int64_t step = step_at(animation, &run, ticks);
    const bool stopped = run.passes > 0 && step >= steps_in_all(&run);
    return frame_of_step(&run, stopped ? steps_in_all(&run) - 1 : step);
}

bool qn_aseprite_done(const qn_aseprite *animation, const qn_aseprite_tag *tag, int64_t ticks) {
    const qn_aseprite_tag run = tag_or_all(animation, tag);
    return step_at(animation, &run, ticks) >=
           (run.passes > 0 ? steps_in_all(&run) : steps_in_loop(&run));
}

void qn_draw_aseprite(qn_canvas *canvas, const qn_aseprite *animation, int32_t frame,
                      qn_vec2 position, const qn_sprite_style *style) {
    if (frame < 0 || frame >= animation->frames.count) {
        return;
    }
    const qn_aseprite_frame *shown = &animation->frames.items[frame];
    qn_sprite_style moved = style ? *style : (qn_sprite_style){0};
    qn_vec2 offset = shown->offset;
    if (moved.flip & QN_FLIP_X) {
        offset.x = (float)(animation->width - shown->sprite.width) - offset.x;
    }
    if (moved.flip & QN_FLIP_Y) {
        offset.y = (float)(animation->height - shown->sprite.height) - offset.y;
    }
    moved.origin = qn_v2_sub(moved.origin, offset);
    qn_draw_sprite(canvas, shown->sprite, position, &moved);
}
