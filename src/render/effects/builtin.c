#include "render/effects/builtin.h"

#include "core/arena.h"
#include "render/canvas/canvas.h"
#include "render/shader/shader.h"
#include "render/texture.h"

#include <string.h>

typedef struct {
    QN_ARRAY(qn_shader *) shaders;
    QN_ARRAY(qn_texture *) targets;
    QN_ARRAY(qn_texture *) pictures;
    int32_t targets_in_use, pictures_in_use;
} builtins;

static void release(void *data) {
    builtins *all = data;
    for (int32_t i = 0; i < all->shaders.count; i++) {
        qn_shader_destroy(all->shaders.items[i]);
    }
    for (int32_t i = 0; i < all->targets.count; i++) {
        qn_texture_destroy(all->targets.items[i]);
    }
    for (int32_t i = 0; i < all->pictures.count; i++) {
        qn_texture_destroy(all->pictures.items[i]);
    }
    qn_free((void *)all->pictures.items);
    qn_free((void *)all->shaders.items);
    qn_free((void *)all->targets.items);
    qn_free(all);
}

static builtins *builtins_of(qn_canvas *canvas) {
    qn_attachment *kept = &canvas->effects;
    if (!kept->data) {
        *kept = (qn_attachment){QN_NEW(builtins), release};
    }
    builtins *all = kept->data;
    if (kept->stamp != canvas->frame_stamp) {
        kept->stamp = canvas->frame_stamp;
        all->targets_in_use = all->pictures_in_use = 0;
    }
    return all;
}

qn_shader *qn_builtin_shader(qn_canvas *canvas, const qn_shader_code *code) {
    builtins *all = builtins_of(canvas);
    for (int32_t i = 0; i < all->shaders.count; i++) {
        if (all->shaders.items[i]->code == code) {
            return all->shaders.items[i];
        }
    }
    return *QN_PUSH(all->shaders) = qn_shader_create(code, "one of Quoin's own effects");
}

qn_texture *qn_builtin_target(qn_canvas *canvas, int32_t width, int32_t height) {
    builtins *all = builtins_of(canvas);
    if (all->targets_in_use == all->targets.count) {
        *QN_PUSH(all->targets) = qn_texture_create_target(1, 1, QN_FILTER_LINEAR);
    }
    qn_texture *target = all->targets.items[all->targets_in_use++];
    target->is_screen = true;
    qn_texture_resize(target, qn_max(width, 1), qn_max(height, 1));
    return target;
}

static bool shows(const qn_texture *texture, const qn_image *image) {
    const qn_image *own = qn_texture_image(texture);
    return own->width == image->width && own->height == image->height &&
           memcmp(own->pixels, image->pixels,
                  (size_t)(own->width * own->height) * sizeof(qn_color)) == 0;
}

/* One that stays the same from frame to frame is not laid out again by the renderer. */
qn_texture *qn_builtin_picture(qn_canvas *canvas, const qn_image *image) {
    builtins *all = builtins_of(canvas);
    if (all->pictures_in_use > 0 && shows(all->pictures.items[all->pictures_in_use - 1], image)) {
        return all->pictures.items[all->pictures_in_use - 1];
    }
    if (all->pictures_in_use == all->pictures.count) {
        *QN_PUSH(all->pictures) = qn_texture_create(image, QN_FILTER_NEAREST);
    }
    qn_texture *picture = all->pictures.items[all->pictures_in_use++];
    if (!shows(picture, image)) {
        qn_texture_update(picture, image);
    }
    return picture;
}

void *qn_builtin_scratch(qn_canvas *canvas, size_t size) {
    return qn_arena_alloc(&canvas->frame.arena, size);
}
