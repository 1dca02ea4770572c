/* The overview picture, and the two maps that are drawn from it. */
#include "draw.h"

#include <quoin/shapes.h>

#define MINIMAP_SCALE 7.0F /* Screen units to a cell. */
#define PIN_RANGE 90.0F    /* Shops farther off would only clutter a large map. */
#define SEA 0x27587c

static qn_color plan_color(map_cell cell) {
    static const uint32_t colors[] = {
        [CELL_GRASS] = 0x44704c, [CELL_ROAD] = 0xc9ccd4, [CELL_WATER] = SEA,
        [CELL_HOUSE] = 0x6e6058, [CELL_TREE] = 0x366040, [CELL_CAR_PARK] = 0x5c606e,
        [CELL_PLAZA] = 0x6c6a6c,
    };
    if (cell.kind == CELL_BUILDING) {
        return qn_color_mix(qn_rgb(0x4a4c5e), qn_rgb(0x202030),
                            qn_minf((float)cell.storeys / 16, 1));
    }
    return qn_rgb(cell.kind < QN_COUNT(colors) ? colors[cell.kind] : 0);
}

static void paint_plan(void *context, qn_region region) {
    city_art *art = context;
    for (int32_t y = region.min.y; y <= region.max.y; y++) {
        qn_color *row = art->plan.pixels + (art->map.height - 1 - y) * art->map.width;
        for (int32_t x = region.min.x; x <= region.max.x; x++) {
            row[x] = plan_color(map_at(&art->map, qn_cell_at(x, y, 0)));
        }
    }
    art->plan_changed = true;
}

void city_follow_grid(city_art *art, const qn_grid *grid) {
    if (!city_map_sync(&art->map, grid, paint_plan, art)) {
        qn_image_free(&art->plan);
        qn_image_create(&art->plan, art->map.width, art->map.height, NULL);
        paint_plan(art, (qn_region){.max = {art->map.width - 1, art->map.height - 1, 0}});
    }
    if (!art->overview) {
        art->overview = qn_texture_create(&art->plan, QN_FILTER_NEAREST);
    } else if (art->plan_changed) {
        qn_texture_update(art->overview, &art->plan);
    }
    art->plan_changed = false;
}

/* A part of the city, shown in a part of the screen. */
typedef struct {
    const qn_shot *shot;
    qn_rect frame;
    qn_vec2 centre;
    float scale, icon_size;
} map_window;

static qn_vec2 on_screen(const map_window *w, qn_vec2 point) {
    return qn_v2(w->frame.x + w->frame.w / 2 + (point.x - w->centre.x) * w->scale,
                 w->frame.y + w->frame.h / 2 - (point.y - w->centre.y) * w->scale);
}

void city_draw_icon(const qn_shot *shot, int32_t sprite, qn_vec2 centre, float size,
                    qn_sprite_style style) {
    qn_sheet sheet = qn_sheet_cut(((city_art *)shot->art)->sprites, SPRITE_PIXELS, SPRITE_PIXELS);
    style.origin = square(SPRITE_PIXELS / 2.0F);
    style.scale = square(size / SPRITE_PIXELS);
    qn_draw_frame(shot->canvas, &sheet, sprite, centre, &style);
}

/* One that is `pinned` stays at the edge when its place is off the map. */
static void draw_pin(const map_window *w, int32_t sprite, qn_vec2 place, bool pinned) {
    qn_vec2 at = on_screen(w, place);
    float margin = w->icon_size / 2;
    if (pinned) {
        at.x = qn_clampf(at.x, w->frame.x + margin, w->frame.x + w->frame.w - margin);
        at.y = qn_clampf(at.y, w->frame.y + margin, w->frame.y + w->frame.h - margin);
    }
    if (qn_rect_contains(w->frame, at)) {
        city_draw_icon(w->shot, sprite, at, w->icon_size, (qn_sprite_style){0});
    }
}

static void draw_route(const map_window *w, const city_state *state) {
    int32_t from = 0;
    for (int32_t i = 1; i < state->route_count; i++) {
        const qn_vec2 *route = state->route;
        if (i + 1 == state->route_count ||
            (route[i + 1].x != route[from].x && route[i + 1].y != route[from].y)) {
            qn_draw_line(w->shot->canvas, on_screen(w, route[from]), on_screen(w, route[i]),
                         qn_maxf(0.8F * w->scale, 3), qn_rgb(0x12a8f0));
            from = i;
        }
    }
}

static void draw_places(const map_window *w, const city_state *state) {
    const qn_entities *all = qn_sim_entities(w->shot->sim);
    for (const qn_entity *e = qn_entity_next(all, NULL); e; e = qn_entity_next(all, e)) {
        if (e->kind == ENTITY_RESPRAY &&
            is_within(qn_v3_xy(e->position), state->player.position, PIN_RANGE)) {
            draw_pin(w, SPRITE_SPRAY, qn_v3_xy(e->position), false);
        }
    }
    draw_pin(w, SPRITE_HOME, state->home, false);
    for (int32_t i = 0; i < state->mission_count && state->mission.running == NONE; i++) {
        if (city_mission_open(w->shot->sim, i)) {
            draw_pin(w, mission_icon(&state->missions[i]), state->mission.markers[i],
                     !state->missions[i].repeats);
        }
    }
    if (state->guide.kind == GOAL_ESCAPE) {
        draw_pin(w, SPRITE_SPRAY, state->guide.place, true);
    } else if (state->mission.goal.kind != GOAL_NONE && state->guide.kind != GOAL_NONE) {
        draw_pin(w, SPRITE_FLAG, state->guide.place, true);
    }
}

static void draw_police(const map_window *w, const city_state *state) {
    qn_canvas *canvas = w->shot->canvas;
    if (state->wanted.stars > 0) {
        qn_draw_circle(canvas, on_screen(w, state->wanted.last_seen), 6.5F * w->scale,
                       translucent(INK_RED, 0.22F));
    }
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        const vehicle *car = &state->vehicles[i];
        if (car->driver == DRIVER_POLICE || car->driver == DRIVER_ROADBLOCK) {
            qn_draw_circle(canvas, on_screen(w, car->position), 5.5F, qn_rgb(0x16161b));
            qn_draw_circle(canvas, on_screen(w, car->position), 4,
                           qn_rgb((state->clock / 12 + i) % 2 ? INK_RED : INK_BLUE));
        }
    }
}

static void draw_window(const map_window *w) {
    const city_state *state = w->shot->state;
    const city_art *art = w->shot->art;
    qn_canvas *canvas = w->shot->canvas;
    qn_rect border = {w->frame.x - 4, w->frame.y - 4, w->frame.w + 8, w->frame.h + 8};
    qn_draw_round_rect(canvas, border, 6, qn_rgb(0x14151c));
    qn_canvas_push_clip(canvas, w->frame);
    qn_draw_rect(canvas, w->frame, qn_rgb(SEA));
    qn_draw_sprite(canvas, qn_texture_sprite(art->overview),
                   on_screen(w, qn_v2(0, (float)art->map.height)),
                   &(qn_sprite_style){.scale = square(w->scale)});
    draw_route(w, state);
    draw_police(w, state);
    draw_places(w, state);
    const player_state *player = &state->player;
    city_draw_icon(w->shot, SPRITE_ARROW, on_screen(w, player->position), w->icon_size,
                   (qn_sprite_style){.rotation = -qn_atan2(player->facing.y, player->facing.x),
                                     .tint = qn_rgb(INK_GOLD)});
    qn_canvas_pop_clip(canvas);
}

void city_draw_minimap(const qn_shot *shot, qn_rect frame) {
    const player_state *player = &((const city_state *)shot->state)->player;
    qn_vec2 centre = qn_v2_lerp(player->previous, player->position, shot->blend);
    draw_window(&(map_window){shot, frame, centre, MINIMAP_SCALE, 20});
}

static void draw_legend(const qn_shot *shot, qn_vec2 at) {
    static const struct {
        int32_t sprite;
        const char *meaning;
    } entries[] = {{SPRITE_PHONE, "Story"},
                   {SPRITE_SIDE_JOB, "Side job"},
                   {SPRITE_FLAG, "Goal"},
                   {SPRITE_SPRAY, "Respray"},
                   {SPRITE_HOME, "Home"}};
    const city_state *state = shot->state;
    qn_text_style style = {.face = QN_FACE_BOLD, .size = 17, .anchor = QN_LEFT};
    for (int32_t i = 0; i < QN_COUNT(entries); i++) {
        city_draw_icon(shot, entries[i].sprite, qn_v2(at.x + 13, at.y), 26, (qn_sprite_style){0});
        qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "%s", entries[i].meaning);
        at.y += 34;
    }
    city_draw_icon(shot, SPRITE_GEM, qn_v2(at.x + 13, at.y), 26, (qn_sprite_style){0});
    qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "Gems found: %d",
                 state->player.gems);
    at.y += 50;
    style.size = 15;
    for (int32_t i = 0; i < state->mission_count; i++) {
        bool done = city_mission_done(shot->sim, state->missions[i].name);
        bool open = city_mission_open(shot->sim, i);
        style.color = open ? qn_rgb(INK_GOLD) : translucent(0xffffff, done ? 0.9F : 0.35F);
        city_draw_icon(shot, SPRITE_STAR, qn_v2(at.x + 13, at.y), 18,
                       (qn_sprite_style){.tint = qn_rgb(done ? INK_GOLD : 0x50525c)});
        qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "%s",
                     done || open ? state->missions[i].title : "Locked");
        at.y += qn_minf(26, 370 / (float)state->mission_count);
    }
}

void city_draw_full_map(const qn_shot *shot) {
    const float margin = 30;
    const float legend_width = 230;
    const city_map *map = &((const city_art *)shot->art)->map;
    qn_vec2 screen = qn_canvas_screen_size(shot->canvas);
    qn_vec2 room = {screen.x - 3 * margin - legend_width, screen.y - 2 * margin};
    float scale = qn_minf(room.x / (float)map->width, room.y / (float)map->height);
    qn_vec2 size = {(float)map->width * scale, (float)map->height * scale};
    qn_rect frame = {(screen.x - size.x - margin - legend_width) / 2, (screen.y - size.y) / 2,
                     size.x, size.y};
    qn_canvas_fade(shot->canvas, qn_rgb(0x0c0e16), 0.9F);
    qn_text_style style = {.face = QN_FACE_BOLD, .size = 17, .anchor = QN_BOTTOM_LEFT};
    qn_draw_text(shot->canvas, qn_v2(frame.x + frame.w + margin, screen.y - margin), &style,
                 "%s: close the map", shot->keys[ACTION_MAP].text);
    draw_window(&(map_window){shot,
                              frame,
                              {(float)map->width / 2, (float)map->height / 2},
                              scale,
                              qn_clampf(5 * scale, 12, 26)});
    draw_legend(shot, qn_v2(frame.x + frame.w + margin, margin + 14));
}
