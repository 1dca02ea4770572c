/* The map in the corner and the full map, both drawn from the overview. */
#include "hud.h"

#include <quoin/minimap.h>

#define MINIMAP_SCALE 7.0F /* Screen units to a cell. */
#define PIN_RANGE 90.0F    /* Shops farther off would only clutter a large map. */

/* A part of the city, shown in a part of the screen. */
typedef struct {
    const qn_shot *shot;
    qn_minimap map;
    float icon_size;
} map_window;

static qn_vec2 on_screen(const map_window *w, qn_vec2 point) {
    return qn_minimap_point(&w->map, point);
}

/* One that is `pinned` stays at the edge when its place is off the map. */
static void draw_pin(const map_window *w, int32_t icon, qn_vec2 place, bool pinned) {
    qn_vec2 at = pinned ? qn_minimap_pin(&w->map, place, w->icon_size / 2) : on_screen(w, place);
    if (qn_rect_contains(w->map.frame, at)) {
        city_draw_icon(w->shot, icon, at, w->icon_size, (qn_sprite_style){0});
    }
}

/* One line for each straight stretch. */
static void draw_route(const map_window *w, float width, uint32_t color) {
    const player_state *viewer = city_viewer(w->shot);
    int32_t from = 0;
    for (int32_t i = 1; i < viewer->route_count; i++) {
        const qn_vec2 *route = viewer->route;
        if (i + 1 == viewer->route_count ||
            (route[i + 1].x != route[from].x && route[i + 1].y != route[from].y)) {
            qn_draw_line(w->shot->canvas, on_screen(w, route[from]), on_screen(w, route[i]), width,
                         qn_rgb(color));
            from = i;
        }
    }
}

static void draw_places(const map_window *w, const city_state *state) {
    const player_state *viewer = city_viewer(w->shot);
    const qn_entities *all = qn_sim_entities(w->shot->sim);
    QN_EACH_OF_KIND(e, all, ENTITY_RESPRAY) {
        if (is_within(qn_v3_xy(e->position), viewer->position, PIN_RANGE)) {
            draw_pin(w, ICON_SPRAY, qn_v3_xy(e->position), false);
        }
    }
    draw_pin(w, ICON_HOME, state->home, false);
    for (int32_t i = 0; i < state->mission_count && is_between_jobs(state); i++) {
        if (city_mission_open(w->shot->sim, i)) {
            draw_pin(w, mission_icon(&state->missions[i]), state->mission.markers[i],
                     !state->missions[i].repeats);
        }
    }
    if (viewer->guide.kind == GOAL_ESCAPE) {
        draw_pin(w, ICON_SPRAY, viewer->guide.place, true);
    } else if (in_contest(state)) {
        draw_pin(w, goal_icon(state),
                 state->contest.kind == CONTEST_CHASE ? state->contest.places[0]
                                                      : viewer->guide.place,
                 true);
    } else if (state->mission.goal.kind != GOAL_NONE && viewer->guide.kind != GOAL_NONE) {
        draw_pin(w, ICON_FLAG, viewer->guide.place, true);
    }
}

static void draw_police(const map_window *w, const city_state *state) {
    const player_state *viewer = city_viewer(w->shot);
    qn_canvas *canvas = w->shot->canvas;
    if (viewer->wanted.stars > 0) {
        qn_draw_circle(canvas, on_screen(w, viewer->wanted.last_seen), POLICE_SIGHT * w->map.scale,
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

/* Alone, the arrow is white. In company each has their colour, and none leaves the map. */
static void draw_arrow(const map_window *w, const player_state *player, float size) {
    const bool is_alone = qn_sim_player_count(w->shot->sim) == 1;
    const uint32_t color =
        is_alone ? INK_WHITE : city_looks[number_of(w->shot->state, player)].color;
    city_draw_icon(w->shot, ICON_ARROW, qn_minimap_pin(&w->map, player->position, size / 2), size,
                   (qn_sprite_style){.rotation = -qn_atan2(player->facing.y, player->facing.x),
                                     .tint = qn_rgb(color)});
}

static void draw_window(const map_window *w) {
    const city_state *state = w->shot->state;
    const city_art *art = w->shot->art;
    qn_canvas *canvas = w->shot->canvas;
    qn_minimap map = w->map;
    map.backdrop = INK_SEA;
    map.picture = art->overview;
    qn_draw_round_rect(canvas, qn_rect_grow(map.frame, 4), 6, qn_rgb(0x14151c));
    qn_draw_minimap(w->shot, &map, 0, NULL);
    qn_canvas_push_clip(canvas, map.frame);
    float route_width = qn_maxf(0.6F * w->map.scale, 2.5F);
    draw_route(w, route_width + 3, 0x0c4870);
    draw_route(w, route_width, INK_ROUTE);
    draw_police(w, state);
    draw_places(w, state);
    EACH_SEATED(player, state) {
        if (player != city_viewer(w->shot)) {
            draw_arrow(w, player, w->icon_size);
        }
    }
    draw_arrow(w, city_viewer(w->shot), 1.2F * w->icon_size);
    qn_canvas_pop_clip(canvas);
}

void city_draw_minimap(const qn_shot *shot, qn_rect frame) {
    const player_state *player = city_viewer(shot);
    qn_vec2 centre = qn_v2_lerp(player->previous, player->position, shot->blend);
    draw_window(&(map_window){shot, {frame, centre, MINIMAP_SCALE, .y_up = true}, 20});
}

/* Returns where the next row would go. */
static qn_vec2 draw_legend(const qn_shot *shot, qn_vec2 at) {
    static const struct {
        int32_t icon;
        const char *meaning;
    } entries[] = {{ICON_ARROW, "You"}, {ICON_PHONE, "Story"},   {ICON_SIDE_JOB, "Side job"},
                   {ICON_FLAG, "Goal"}, {ICON_SPRAY, "Respray"}, {ICON_HOME, "Home"}};
    const float spacing = 32;
    const city_state *state = shot->state;
    qn_text_style style = lettering(17, INK_WHITE, QN_LEFT);
    for (int32_t i = 0; i < QN_COUNT(entries); i++) {
        city_draw_icon(shot, entries[i].icon, qn_v2(at.x + 13, at.y), 26, (qn_sprite_style){0});
        qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "%s", entries[i].meaning);
        at.y += spacing;
    }
    city_draw_icon(shot, ICON_GEM, qn_v2(at.x + 13, at.y), 26, (qn_sprite_style){0});
    qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "Gems found: %d", state->gems);
    return qn_v2(at.x, at.y + spacing);
}

/* Every mission, with a star if it is done. They close up to fit above `bottom`. */
static void draw_jobs(const qn_shot *shot, qn_vec2 at, float bottom) {
    const city_state *state = shot->state;
    qn_text_style style = lettering(14, INK_PALE, QN_LEFT);
    qn_draw_text(shot->canvas, at, &style, "JOBS");
    float spacing = qn_minf(28, (bottom - at.y) / (float)(state->mission_count + 1));
    style.size = qn_minf(16, spacing);
    for (int32_t i = 0; i < state->mission_count; i++) {
        bool done = city_mission_done(shot->sim, state->missions[i].name);
        bool open = city_mission_open(shot->sim, i);
        at.y += spacing;
        style.color = open ? qn_rgb(INK_GOLD) : translucent(INK_WHITE, done ? 0.9F : 0.35F);
        city_draw_icon(shot, ICON_STAR, qn_v2(at.x + 13, at.y), style.size + 4,
                       (qn_sprite_style){.tint = qn_rgb(done ? INK_GOLD : INK_DIM)});
        qn_draw_text(shot->canvas, qn_v2(at.x + 36, at.y), &style, "%s",
                     done || open ? state->missions[i].title : "Locked");
    }
}

void city_draw_full_map(const qn_shot *shot) {
    const float margin = 30;
    const float legend_width = 230;
    const city_map *map = &((const city_art *)shot->art)->map;
    qn_vec2 screen = qn_canvas_screen_size(shot->canvas);
    qn_vec2 room = {screen.x - 3 * margin - legend_width, screen.y - 2 * margin};
    qn_vec2 cells = {(float)map->width, (float)map->height};
    float scale = qn_minf(room.x / cells.x, room.y / cells.y);
    qn_vec2 size = qn_v2_scale(cells, scale);
    qn_rect frame = {(screen.x - size.x - margin - legend_width) / 2, (screen.y - size.y) / 2,
                     size.x, size.y};
    qn_canvas_fade(shot->canvas, qn_rgb(0x10131e), 1);
    draw_window(
        &(map_window){shot, qn_minimap_of_level(shot, frame), qn_clampf(5 * scale, 12, 26)});

    qn_vec2 foot = {frame.x + frame.w + margin, screen.y - margin};
    /* An upright screen has room to start below the touch buttons. */
    float top = screen.y > screen.x ? screen.y / 5 : margin;
    qn_vec2 below = draw_legend(shot, qn_v2(foot.x, top + 14));
    draw_jobs(shot, qn_v2(below.x, below.y + 14), foot.y - 30);
    qn_draw_prompt(shot, foot,
                   &(qn_prompt_style){lettering(17, INK_WHITE, QN_BOTTOM_LEFT), .bare = true},
                   "{map} Close the map");
}
