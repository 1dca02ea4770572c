#include "stage/icons.h"

#include "stage/assets.h"
#include "stage/kit.h"

#include <quoin/autotile.h>

enum { FRAME_TICKS = 20 };

static qn_aseprite_frame animated_picture(qn_assets *assets, const qn_icon *icon, int64_t ticks,
                                          qn_vec2 *size) {
    const qn_aseprite *animation = qn_assets_aseprite(assets, icon->file);
    const qn_aseprite_tag *tag = icon->tag ? qn_aseprite_find_tag(animation, icon->tag) : NULL;
    if (icon->tag && !tag) {
        qn_assets_fail(assets, icon->file, "it has no tag \"%s\"", icon->tag);
    }
    *size = qn_v2((float)animation->width, (float)animation->height);
    return animation->frames.items[qn_aseprite_frame_at(animation, tag, ticks)];
}

qn_icon_view qn_icon_view_at(qn_assets *assets, const qn_icon *icon, int64_t ticks) {
    qn_icon_view view = {0};
    if (!icon->file || qn_icon_model(assets, icon)) {
        return view;
    }
    const bool is_animated = qn_path_has_extension(icon->file, ".aseprite .ase .json");
    const qn_aseprite_frame picture =
        is_animated ? animated_picture(assets, icon, ticks, &view.size)
                    : (qn_aseprite_frame){qn_texture_sprite(qn_assets_texture(assets, icon->file))};
    const qn_rect part = icon->part;
    const int32_t width = part.w > 0 ? (int32_t)part.w : picture.sprite.width;
    const int32_t height = part.h > 0 ? (int32_t)part.h : picture.sprite.height;
    const int32_t frame_width = icon->set == QN_ICON_SINGLE ? width : qn_min(width, height);
    view.frames = (qn_sheet){.texture = picture.sprite.texture,
                             .x = picture.sprite.x + (int32_t)part.x,
                             .y = picture.sprite.y + (int32_t)part.y,
                             .frame_width = frame_width,
                             .frame_height = height,
                             .columns = frame_width > 0 ? width / frame_width : 1,
                             .rows = 1};
    if (is_animated && part.w <= 0 && icon->set == QN_ICON_SINGLE) {
        view.offset = picture.offset;
    } else {
        view.size = qn_v2((float)frame_width, (float)height);
    }
    return view;
}

qn_sheet qn_icon_frames(qn_assets *assets, const qn_icon *icon) {
    return qn_icon_view_at(assets, icon, 0).frames;
}

qn_sprite qn_icon_choose_frame(const qn_shot *shot, const qn_sheet *frames, qn_icon_set set,
                               const qn_grid *grid, qn_cell cell) {
    uint64_t frame = 0;
    if (set == QN_ICON_JOINED) {
        frame = qn_autotile_sides(grid, cell, (qn_join_rule){0});
    } else if (set != QN_ICON_SINGLE) {
        frame = qn_hash_bytes(&cell, sizeof cell, 0) % (uint64_t)frames->columns;
    }
    if (set == QN_ICON_ANIMATED) {
        frame += (uint64_t)(qn_sim_ticks(shot->sim) / FRAME_TICKS);
    }
    return qn_sheet_frame(frames, (int32_t)(frame % (uint64_t)frames->columns));
}
