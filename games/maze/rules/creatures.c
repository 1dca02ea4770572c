/* The two hunters. The listener is blind and charges at the sound of running. The watcher follows
 * the player, but only while it is out of sight. A touch from either is the end. */
#include "maze.h"

#include <quoin/ray.h>

static const float catch_distance = 0.5F;
static const float prowl_speed = 0.8F;
/* The share of a turn that a creature makes in one tick. */
static const float turning = 0.2F;
static const float creature_earshot = 12;
/* Dread sets in when a creature is this many cells of corridor away. */
static const float dread_distance = 8;
/* A resting watcher wakes when the player is within this share of its range. */
static const float waking_share = 0.6F;
/* The cosine of the widest angle from the player's heading at which any screen can show it. */
static const float view_cosine = 0.26F;

enum {
    PROWL_STEPS = 9,
    LISTEN_TICKS = 150, /* A listener's pause at the end of each walk. */
    STARTLE_TICKS = 30, /* Between its shriek and its charge. */
    THAW_TICKS = 30,    /* Between the last sight of a watcher and its first step. */
};

/* What a creature knows in this tick. */
typedef struct {
    maze_state *maze;
    qn_sim *sim;
    maze_routes *routes;
    qn_entity *entity;
    creature *self;
    qn_cell cell;
    float distance; /* To the player, along corridors. */
} hunter;

static void walk_toward(const hunter *h, qn_vec3 target, float speed) {
    qn_vec2 away = qn_v3_xy(qn_v3_sub(target, h->entity->position));
    float length = qn_minf(qn_v2_length(away), speed / QN_TICKS_PER_SECOND);
    if (length > 0) {
        qn_vec2 way = qn_v2_normalize(away);
        float turn = qn_wrap_angle(qn_atan2(way.y, way.x) - h->self->heading);
        h->self->heading = qn_wrap_angle(h->self->heading + turning * turn);
        h->self->travelled += length;
        h->entity->position.x += way.x * length;
        h->entity->position.y += way.y * length;
    }
}

/* Walks to the neighbouring cell `next`, or for the player if that is where they stand. */
static void close_in(const hunter *h, qn_cell next) {
    qn_vec3 prey = h->maze->player.now.feet;
    qn_vec3 target = qn_cell_equal(next, maze_column(prey)) ? prey : qn_cell_centre(next);
    walk_toward(h, target, qn_sim_field(h->sim, h->entity, CREATURE_SPEED));
}

static void make_sound(const hunter *h, int32_t sound, bool loops, float pitch) {
    /* What is heard through a wall is muffled. */
    float straight = qn_v3_distance(h->entity->position, h->maze->player.now.feet);
    float volume = qn_clampf((straight + 2) / (h->distance + 1), 0.35F, 1);
    qn_sound_event event = {sound, loops ? h->entity->handle.bits : 0, volume, pitch};
    maze_sound_at(h->maze, h->sim, event, h->entity->position, creature_earshot);
}

/* The end of a short random walk that never doubles back. */
static qn_cell choose_prowl(const hunter *h) {
    qn_cell at = h->cell;
    qn_cell behind = at;
    for (int32_t step = 0; step < PROWL_STEPS; step++) {
        int32_t first = qn_rng_below(qn_sim_rng(h->sim), QN_HEADINGS);
        for (int32_t i = 0; i < QN_HEADINGS; i++) {
            qn_cell next = qn_cell_beside(at, first + i);
            if (qn_paths_cost(h->routes->ground, next) && !qn_cell_equal(next, behind)) {
                behind = at;
                at = next;
                break;
            }
        }
    }
    return at;
}

static void hear(const hunter *h) {
    if (h->self->mood != MOOD_HUNTING) {
        h->self->mood = MOOD_HUNTING;
        h->self->wait = STARTLE_TICKS;
        make_sound(h, SOUND_SHRIEK, false, 1);
        maze_advise(h->maze, h->sim, ADVICE_HEARD);
    }
    h->self->goal = maze_column(h->maze->player.now.feet);
}

static void move_listener(const hunter *h, bool is_noisy) {
    creature *self = h->self;
    if (is_noisy && h->distance <= qn_sim_field(h->sim, h->entity, CREATURE_RANGE)) {
        hear(h);
    }
    make_sound(h, SOUND_LISTENER, true, self->mood == MOOD_HUNTING ? 1.6F : 1);
    if (self->wait > 0) {
        self->wait--;
        return;
    }
    if (self->mood == MOOD_RESTING) {
        self->mood = MOOD_PROWLING;
        self->goal = choose_prowl(h);
    }
    qn_route route = qn_paths_find(h->routes->ground, h->cell, self->goal);
    qn_cell next = route.count > 1 ? route.cells[1] : h->cell;
    bool smells_prey = self->mood == MOOD_HUNTING && h->distance == 0;
    bool has_arrived =
        qn_v2_distance(qn_v3_xy(h->entity->position), qn_v3_xy(qn_cell_centre(self->goal))) < 0.1F;
    if (!route.found || (has_arrived && !smells_prey)) {
        self->mood = MOOD_RESTING;
        self->wait = LISTEN_TICKS;
    } else if (self->mood == MOOD_HUNTING) {
        close_in(h, next);
    } else {
        walk_toward(h, qn_cell_centre(next),
                    qn_minf(prowl_speed, qn_sim_field(h->sim, h->entity, CREATURE_SPEED)));
    }
}

/* Whether the player faces its middle or either shoulder, with nothing in between. */
static bool is_in_view(const hunter *h) {
    const qn_person_pose *pose = &h->maze->player.now;
    qn_person_desc body = maze_body(qn_sim_settings(h->sim));
    qn_vec3 eye = qn_person_eye(pose, &body);
    qn_vec2 toward = qn_v2_normalize(qn_v3_xy(qn_v3_sub(h->entity->position, eye)));
    qn_vec2 heading = qn_v2_from_angle(pose->yaw);
    for (int32_t side = -1; side <= 1; side++) {
        float aside = (float)side * h->entity->size.x / 2;
        qn_vec3 point = {h->entity->position.x - toward.y * aside,
                         h->entity->position.y + toward.x * aside, eye.z};
        qn_ray ray = qn_ray_between(eye, point);
        if (qn_v2_dot(qn_v3_xy(ray.direction), heading) > view_cosine &&
            !qn_ray_cells(ray, qn_v3_distance(eye, point), qn_sim_grid(h->sim), &maze_game.tables,
                          QN_CELL_OPAQUE, NULL)) {
            return true;
        }
    }
    return false;
}

static void freeze(const hunter *h) {
    const float startling_walk = 1;
    if (h->self->travelled > startling_walk && h->distance < dread_distance) {
        qn_sim_play(h->sim, SOUND_STING);
        maze_advise(h->maze, h->sim, ADVICE_WATCHED);
        h->self->travelled = 0;
    }
    h->self->wait = THAW_TICKS;
}

static void move_watcher(const hunter *h) {
    const float reaching_distance = 4;
    creature *self = h->self;
    float range = qn_sim_field(h->sim, h->entity, CREATURE_RANGE);
    bool is_hunting = h->distance <= (self->mood == MOOD_HUNTING ? range : waking_share * range);
    self->mood = is_hunting ? MOOD_HUNTING : MOOD_RESTING;
    if (!is_hunting && self->pose == WATCHER_WEEPING) {
        return;
    }
    if (is_in_view(h)) {
        freeze(h);
    } else if (self->wait > 0) {
        self->wait--;
    } else if (is_hunting) {
        self->pose = h->distance < reaching_distance ? WATCHER_REACHING : WATCHER_STARING;
        close_in(h, qn_flow_next(h->routes->to_player, h->cell));
        make_sound(h, SOUND_WATCHER, true, 1);
    } else {
        self->pose = WATCHER_WEEPING;
    }
}

const qn_entity *maze_move_creatures(maze_state *maze, qn_sim *sim, bool is_noisy) {
    const qn_entities *all = qn_sim_entities(sim);
    qn_vec3 prey = maze->player.now.feet;
    hunter h = {.maze = maze, .sim = sim, .routes = maze_chase_routes(sim)};
    const qn_entity *killer = NULL;
    float nearest = dread_distance;
    QN_EACH_ENTITY(e, all) {
        if (!maze_is_creature(e) || qn_v3_distance(e->position, prey) > CHASE_REACH) {
            continue;
        }
        h.entity = e;
        h.self = maze_creature(sim, e);
        h.cell = maze_column(e->position);
        h.distance = (float)qn_flow_cost(h.routes->to_player, h.cell);
        nearest = qn_minf(nearest, h.distance);
        if (e->kind == KIND_LISTENER) {
            move_listener(&h, is_noisy);
        } else {
            move_watcher(&h);
        }
        bool is_level = fabsf(qn_entity_box(e).min.z - prey.z) < e->size.z;
        if (is_level && qn_v2_distance(qn_v3_xy(e->position), qn_v3_xy(prey)) < catch_distance) {
            killer = e;
        }
    }
    maze->dread =
        qn_approach(maze->dread, 1 - nearest / dread_distance, 1.0F / QN_TICKS_PER_SECOND);
    return killer;
}
