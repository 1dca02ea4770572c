/* The flat shapes that everything in the city is drawn with. */
#include "draw.h"

static qn_face face_of(decal sprite) {
    qn_vec2 facing = sprite.facing.x == 0 && sprite.facing.y == 0 ? qn_v2(1, 0) : sprite.facing;
    qn_vec2 along = qn_v2_scale(facing, sprite.size.x);
    qn_vec2 across = qn_v2_scale(qn_v2_left(facing), sprite.size.y);
    return (qn_face){.corner = raised(moved(sprite.at, qn_v2_add(along, across), -0.5F), sprite.z),
                     .right = raised(along, 0),
                     .up = raised(across, 0),
                     .color = sprite.color};
}

void city_draw_decal(const painter *p, const qn_material *material, decal sprite) {
    float width = SPRITE_PIXELS / (float)qn_texture_width(p->art->sprites);
    float height = SPRITE_PIXELS / (float)qn_texture_height(p->art->sprites);
    int32_t row = sprite.sprite / SPRITE_COLUMNS;
    qn_face face = face_of(sprite);
    face.uv = (qn_rect){(float)(sprite.sprite % SPRITE_COLUMNS) * width, (float)row * height,
                        sprite.sprite < SPRITE_FIRST_SQUARE ? 2 * width : width, height};
    qn_scene_face(p->scene, material, &face);
}

void city_draw_icon_decal(const painter *p, decal icon, qn_depth_mode depth) {
    qn_material material = p->unlit;
    material.albedo = p->art->icons;
    material.depth = depth;
    qn_face face = face_of(icon);
    face.uv = (qn_rect){(float)icon.sprite / ICON_COUNT, 0, 1.0F / ICON_COUNT, 1};
    qn_scene_face(p->scene, &material, &face);
}

void city_draw_flat(const painter *p, int32_t tile, qn_rect area, float z, qn_color color) {
    qn_rect uv = {area.x - floorf(area.x), ceilf(area.y + area.h) - area.y - area.h, area.w,
                  area.h};
    qn_face face = {{area.x, area.y, z}, {area.w, 0, 0}, {0, area.h, 0}, uv, color};
    qn_scene_face(p->scene, &p->tiles[tile], &face);
}

qn_face city_side_of(qn_box box, int32_t way) {
    const qn_vec2 corners[DIRECTIONS] = {{box.max.x, box.min.y},
                                         {box.max.x, box.max.y},
                                         {box.min.x, box.max.y},
                                         {box.min.x, box.min.y}};
    return (qn_face){.corner = raised(corners[way & 3], box.min.z),
                     .right = raised(qn_v2_sub(corners[(way + 1) & 3], corners[way & 3]), 0),
                     .up = {0, 0, box.max.z - box.min.z}};
}

void city_draw_block(const painter *p, qn_box box, int32_t tile, qn_color color) {
    city_draw_flat(p, tile, footprint(box), box.max.z, color);
    for (int32_t way = 0; way < DIRECTIONS; way++) {
        qn_face side = city_side_of(box, way);
        side.color = color;
        qn_scene_face(p->scene, &p->tiles[tile], &side);
    }
}
