/* The world view's cards: where each lies, and its picture. */
#include "editor/eye.h"
#include "editor/rooms.h"
#include "editor/world_view.h"
#include "render/canvas/frames.h"
#include "sim/driving.h"
#include "stage/map_art.h"
#include "stage/shot.h"
#include "world/level.h"

enum { PICTURE_SIDE = 512 }; /* The longer one, in pixels. */

static qn_rect around(qn_rect a, qn_rect b) {
    const qn_vec2 low = {qn_minf(a.x, b.x), qn_minf(a.y, b.y)};
    return (qn_rect){low.x, low.y, qn_maxf(a.x + a.w, b.x + b.w) - low.x,
                     qn_maxf(a.y + a.h, b.y + b.h) - low.y};
}

/* In 3D, y grows up the page. */
static qn_rect site_of(const qn_level *room) {
    const qn_vec3 corner = qn_cell_corner(room->site.origin);
    const qn_vec3 size = qn_cell_corner(room->grid.size);
    return (qn_rect){corner.x, room->tables->cell_pixels > 0 ? corner.y : -corner.y - size.y,
                     size.x, size.y};
}

static bool adjoins(const qn_session *session, int32_t a, int32_t b) {
    const qn_string area = qn_session_room(session, a)->site.area;
    return a == b || (qn_string_text(area)[0] &&
                      qn_string_equal(area, qn_session_room(session, b)->site.area));
}

/* The rectangle around a room's area, or one with no width unless the room is the first there. */
static qn_rect area_of(const qn_session *session, int32_t first, int32_t count) {
    qn_rect bounds = site_of(qn_session_room(session, first));
    for (int32_t i = 0; i < count; i++) {
        if (adjoins(session, first, i)) {
            if (i < first) {
                return (qn_rect){0};
            }
            bounds = around(bounds, site_of(qn_session_room(session, i)));
        }
    }
    return bounds;
}

static void make_cards(qn_world_view *view, int32_t count) {
    while (view->cards.count > count) {
        qn_texture_destroy(view->cards.items[--view->cards.count].picture);
    }
    while (view->cards.count < count) {
        *QN_PUSH(view->cards) = (qn_room_card){0};
    }
}

static qn_rect set_in_rows(qn_world_view *view, const qn_session *session, float row_length,
                           float gap) {
    const int32_t count = view->cards.count;
    qn_rect all = {0};
    qn_vec2 corner = {0, 0};
    for (int32_t first = 0; first < count; first++) {
        const qn_rect area = area_of(session, first, count);
        if (area.w == 0) {
            continue;
        }
        if (corner.x > 0 && corner.x + area.w > row_length) {
            corner = qn_v2(0, all.h + gap);
        }
        for (int32_t i = first; i < count; i++) {
            const qn_rect site = site_of(qn_session_room(session, i));
            if (adjoins(session, first, i)) {
                view->cards.items[i].place = (qn_rect){corner.x + site.x - area.x,
                                                       corner.y + site.y - area.y, site.w, site.h};
            }
        }
        all = around(all, (qn_rect){corner.x, corner.y, area.w, area.h});
        corner.x += area.w + gap;
    }
    return all;
}

qn_rect qn_world_view_lay_out(qn_world_view *view, const qn_session *session, qn_vec2 shape) {
    static const float STRETCHES[] = {1, 1.4F, 1.8F, 2.4F, 3.2F}; /* Of a row, beyond a square's. */
    make_cards(view, qn_session_room_count(session));
    float cells = 0;
    for (int32_t i = 0; i < view->cards.count; i++) {
        const qn_rect site = site_of(qn_session_room(session, i));
        cells += site.w * site.h;
    }
    const float gap = sqrtf(cells / (float)view->cards.count) / 3;
    float best_length = 0;
    float best_zoom = 0;
    for (int32_t i = 0; i < QN_COUNT(STRETCHES); i++) {
        const float length = sqrtf(cells) * STRETCHES[i] + gap;
        const qn_rect all = set_in_rows(view, session, length, gap);
        const float zoom = qn_minf(shape.x / all.w, shape.y / all.h);
        best_length = zoom > best_zoom ? length : best_length;
        best_zoom = qn_maxf(zoom, best_zoom);
    }
    return set_in_rows(view, session, best_length, gap);
}

static void photograph(const qn_world_view *view, qn_room_card *card, const qn_stage *stage,
                       qn_canvas *canvas) {
    const qn_cell size = qn_sim_grid(view->sitter)->size;
    const float zoom = PICTURE_SIDE / (float)qn_max(size.x, size.y);
    qn_eye eye = {.cell_pixels = stage->game->tables.cell_pixels,
                  .lattice = qn_unit_lattice_of(&stage->game->tables),
                  .output = {ceilf((float)size.x * zoom), ceilf((float)size.y * zoom)},
                  .world = size,
                  .unlimited = true};
    qn_eye_face(&eye, QN_FROM_TOP);
    eye.target = qn_v3_scale(qn_cell_corner(size), 0.5F);
    eye.zoom = zoom;
    qn_texture_destroy(card->picture);
    card->picture =
        qn_texture_create_target((int32_t)eye.output.x, (int32_t)eye.output.y, QN_FILTER_LINEAR);
    qn_shot shot = qn_stage_aim(stage, canvas, 1);
    shot.sim = view->sitter;
    shot.state = qn_sim_state(view->sitter);
    shot.map_art = view->sitter_art;
    shot.particles = NULL;
    qn_canvas_push_target(canvas, card->picture, qn_rgb(0));
    qn_shot_use_screen(&shot);
    qn_eye_light(&eye, canvas);
    qn_eye_aim(&eye, &shot);
    qn_shot_draw_world(&shot);
    qn_canvas_pop_target(canvas);
    qn_canvas_override_camera(canvas, NULL);
}

void qn_world_view_take_picture(qn_world_view *view, const qn_stage *stage, qn_canvas *canvas) {
    make_cards(view, qn_session_room_count(stage->session));
    view->is_drawing = false;
    for (int32_t i = 0; !view->is_drawing && i < view->cards.count; i++) {
        const qn_level *room = qn_session_room(stage->session, i);
        qn_room_card *card = &view->cards.items[i];
        const uint64_t hash = qn_level_hash(room);
        if (card->pictured == hash) {
            continue;
        }
        view->is_drawing = true;
        card->pictured = hash;
        view->sitter_art = view->sitter_art ? view->sitter_art : qn_map_art_create();
        qn_map_art_follow(view->sitter_art, stage->assets, room);
        qn_sim_destroy(view->sitter);
        view->sitter =
            qn_sim_create_silent(stage->game, room, qn_sim_asset_folder(stage->sim), NULL);
        if (view->sitter) {
            photograph(view, card, stage, canvas);
        }
    }
}

void qn_world_view_free(qn_world_view *view) {
    make_cards(view, 0);
    qn_free(view->cards.items);
    qn_sim_destroy(view->sitter);
    qn_map_art_destroy(view->sitter_art);
}
