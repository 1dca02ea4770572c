/* The course of a level: starting it, one tick of it, winning and dying. */
#include "platformer.h"

enum {
    MOST_OBSTACLES = 64, /* Near the foxes at one time. */
    HOIST_TICKS = 45,
    CHEERING_TICKS = 150,
};

static const float WAKING_RANGE = 20; /* Snails further from every fox than this sleep. */
static const float OBSTACLE_RANGE = 4;

/* What the phases work on. */
typedef struct {
    platformer_state *game;
    qn_sim *sim;
} play;

void platformer_show(qn_sim *sim, platformer_effect kind, qn_vec3 at, float amount) {
    qn_sim_effect(sim, (qn_effect){.kind = (int32_t)kind, .at = at, .amount = amount});
}

void platformer_show_on(qn_sim *sim, platformer_effect kind, const platformer_state *game,
                        const platformer_fox *fox, float amount) {
    qn_sim_effect(sim, (qn_effect){.kind = (int32_t)kind,
                                   .at = {fox->runner.feet.x, fox->runner.feet.y, 0},
                                   .direction = {(float)(fox - game->foxes), 0, 0},
                                   .amount = amount});
}

void platformer_score(platformer_state *game, qn_sim *sim, int32_t points, qn_vec3 at) {
    game->score = qn_min(game->score, INT32_MAX - points) + points;
    if (game->score > qn_sim_progress(sim, PROGRESS_BEST_SCORE)) {
        qn_sim_set_progress(sim, PROGRESS_BEST_SCORE, game->score);
    }
    platformer_show(sim, EFFECT_SCORE, at, (float)points);
}

int32_t platformer_color(const qn_entities *all, const qn_entity *entity) {
    const color_part *part = qn_entity_component(all, entity, PART_COLOR);
    return part->color;
}

/* ---- The things in a level ---- */

static qn_vec3 lift_position(const lift_part *lift, int32_t tick) {
    float turn = (float)(tick % lift->period) / (float)lift->period;
    float along = qn_ease(QN_EASE_IN_OUT, 1 - fabsf(2 * turn - 1));
    return qn_v3_add(lift->home, qn_v3_scale(lift->travel, along));
}

/* A lift is placed by its leftmost cell, and its deck is level with that cell's top. */
static void furnish_lift(const platformer_state *game, qn_entity *entity, lift_part *lift,
                         const float *fields) {
    entity->size = qn_v3(fields[FIELD_WIDTH], 0.5F, 1);
    lift->home = qn_v3_add(entity->position, qn_v3((entity->size.x - 1) / 2, -0.25F, 0));
    lift->travel = qn_v3(fields[FIELD_RIGHT], -fields[FIELD_UP], 0);
    lift->period = qn_ticks(fields[FIELD_SECONDS]);
    entity->position = entity->previous = lift_position(lift, game->clock);
}

/* What is placed in the cell of a slope stands on it, and not in it. */
static void stand_on_slope(const qn_sim *sim, qn_entity *entity) {
    qn_space space = qn_space_of(qn_sim_grid(sim), &platformer_game.tables);
    qn_box box = qn_entity_box(entity);
    qn_cell foot = qn_cell_of(qn_v3(entity->position.x, box.max.y - 0.5F, 0));
    if (qn_space_shape(&space, foot).form != QN_FORM_WHOLE && !qn_space_fits(&space, box)) {
        qn_sweep drop = qn_sweep_box(&space, qn_box_moved(box, qn_v3(0, -1, 0)), qn_v3(0, 1, 0));
        entity->position.y = entity->previous.y = entity->position.y - 1 + drop.moved.y;
    }
}

/* The hero of the level is the leader's, in place of any that they had before an edit. */
static void furnish_hero(platformer_state *game, qn_sim *sim, const qn_entity *entity) {
    platformer_fox *fox = &game->foxes[game->leader];
    const qn_entity *old = qn_entity_get(qn_sim_entities(sim), fox->body);
    if (old != NULL && old != entity && old->kind == KIND_HERO) {
        qn_entity_destroy(qn_sim_entities_mut(sim), fox->body);
    }
    fox->body = entity->handle;
    fox->life.state = fox->life.state == FOX_AWAY ? FOX_RUNNING : fox->life.state;
    fox->runner = qn_runner_at(qn_v2(entity->position.x, qn_entity_box(entity).max.y));
    fox->runner.grounded = true; /* Until the first tick finds otherwise: no thud to begin. */
    game->camera = platformer_camera_on(&fox->runner);
}

void platformer_furnish(platformer_state *game, qn_sim *sim, qn_entity *entity,
                        const float *fields) {
    qn_entities *all = qn_sim_entities_mut(sim);
    if (platformer_game.tables.entities[entity->kind].stands) {
        stand_on_slope(sim, entity);
    }
    if (entity->kind == KIND_HERO) {
        furnish_hero(game, sim, entity);
    } else if (entity->kind == KIND_SNAIL) {
        ((snail_part *)qn_entity_component(all, entity, PART_SNAIL))->facing = -1;
    } else if (entity->kind == KIND_LIFT) {
        furnish_lift(game, entity, qn_entity_component(all, entity, PART_LIFT), fields);
    } else if (entity->kind == KIND_KEY || entity->kind == KIND_LOCK) {
        ((color_part *)qn_entity_component(all, entity, PART_COLOR))->color =
            (int32_t)fields[FIELD_COLOR];
    }
}

void platformer_spawn(void *state, qn_sim *sim, qn_entity *entity) {
    float fields[QN_MAX_FIELDS] = {0};
    for (int32_t i = 0; i < platformer_game.tables.entities[entity->kind].field_count; i++) {
        fields[i] = qn_sim_field(sim, entity, i);
    }
    platformer_furnish(state, sim, entity, fields);
}

static void raise_prize(platformer_state *game, qn_sim *sim, qn_entity *prize) {
    qn_entities *all = qn_sim_entities_mut(sim);
    qn_tween *rise = &((rise_part *)qn_entity_component(all, prize, PART_RISE))->height;
    bool arrived = qn_tween_tick(rise);
    prize->position.y = qn_tween_value(rise);
    if (arrived) {
        qn_sim_play(sim, SOUND_GEM);
        platformer_show(sim, EFFECT_SPARKLE, prize->position, 0);
        platformer_score(game, sim, GEM_SCORE, prize->position);
        qn_entity_destroy(all, prize->handle);
    }
}

static qn_obstacle obstacle_of(const qn_entity *entity) {
    bool lift = entity->kind == KIND_LIFT;
    return (qn_obstacle){.box =
                             qn_box_around(entity->position, lift ? entity->size : qn_v3(1, 1, 1)),
                         .motion = qn_v3_sub(entity->position, entity->previous),
                         .one_way = lift};
}

static bool is_near(const platformer_state *game, const qn_entity *entity, float range) {
    EACH_RUNNING_FOX(fox, game) {
        qn_vec2 offset = qn_v2_sub(qn_v3_xy(entity->position), fox->runner.feet);
        if (fabsf(offset.x) < range + entity->size.x && fabsf(offset.y) < range) {
            return true;
        }
    }
    return false;
}

/* Moves all but the foxes, counts the locks, and lists the obstacles that they could meet. */
static int32_t move_things(platformer_state *game, qn_sim *sim, qn_obstacle *obstacles) {
    qn_entities *all = qn_sim_entities_mut(sim);
    int32_t count = 0;
    game->locks = 0;
    QN_EACH_ENTITY(thing, all) {
        bool blocks = thing->kind == KIND_LIFT || thing->kind == KIND_LOCK;
        game->locks += thing->kind == KIND_LOCK;
        if (thing->kind == KIND_SNAIL && is_near(game, thing, WAKING_RANGE)) {
            platformer_move_snail(game, sim, thing);
        } else if (thing->kind == KIND_LIFT) {
            thing->position =
                lift_position(qn_entity_component(all, thing, PART_LIFT), game->clock);
        } else if (thing->kind == KIND_PRIZE) {
            raise_prize(game, sim, thing);
        }
        if (blocks && count < MOST_OBSTACLES && is_near(game, thing, OBSTACLE_RANGE)) {
            obstacles[count++] = obstacle_of(thing);
        }
    }
    return count;
}

static qn_runner_input controls(const platformer_state *game, const qn_sim *sim) {
    const int32_t hop_ticks = 32;
    if (game->phase.state == PHASE_WON) {
        return (qn_runner_input){.jump = game->phase.ticks % hop_ticks > hop_ticks - 6};
    }
    return (qn_runner_input){.x = qn_held_axis(sim, ACTION_LEFT, ACTION_RIGHT),
                             .y = qn_held_axis(sim, ACTION_UP, ACTION_DOWN),
                             .jump = qn_held(sim, ACTION_JUMP)};
}

static void move_world(platformer_state *game, qn_sim *sim) {
    qn_obstacle obstacles[MOST_OBSTACLES];
    qn_space space = qn_space_of(qn_sim_grid(sim), &platformer_game.tables);
    space.obstacles = obstacles;
    space.obstacle_count = move_things(game, sim, obstacles);
    platformer_bring_foxes_back(game, sim);
    QN_EACH_PLAYER(player, sim) {
        if (game->foxes[player].life.state == FOX_RUNNING) {
            platformer_move_hero(game, sim, &game->foxes[player], &space, controls(game, sim));
        }
    }
    platformer_keep_together(game, sim);
    platformer_follow(game, qn_sim_grid(sim));
}

/* The flag goes up when the last lock opens, and down again if an edit adds one. */
static void hoist_flag(platformer_state *game) {
    float wanted = game->locks == 0 ? 1 : 0;
    if (game->hoist.to != wanted) {
        game->hoist = qn_tween_start(1 - wanted, wanted, HOIST_TICKS, QN_EASE_OUT);
    }
    qn_tween_tick(&game->hoist);
}

/* ---- The phases ---- */

static platformer_sound music_for(const platformer_state *game, const qn_sim *sim) {
    EACH_RUNNING_FOX(fox, game) {
        if (qn_timer_running(&fox->star)) {
            return MUSIC_STAR;
        }
    }
    int32_t background = platformer_theme_of(sim).background;
    return background == BACKGROUND_SUNSET || background == BACKGROUND_NIGHT ? MUSIC_DUSK
                                                                             : MUSIC_DAY;
}

static int32_t tick_playing(void *context, int32_t ticks) {
    platformer_state *game = ((play *)context)->game;
    qn_sim *sim = ((play *)context)->sim;
    if (ticks == 0) {
        qn_sim_play(sim, SOUND_START);
    }
    qn_sim_loop(sim, (int32_t)music_for(game, sim));
    EACH_RUNNING_FOX(fox, game) {
        qn_timer_tick(&fox->star);
        qn_timer_tick(&fox->grace);
    }
    qn_timer_tick(&game->rattle);
    move_world(game, sim);
    platformer_touch_things(game, sim);
    return PHASE_PLAYING;
}

static int32_t tick_dying(void *context, int32_t ticks) {
    platformer_state *game = ((play *)context)->game;
    qn_sim *sim = ((play *)context)->sim;
    platformer_bring_foxes_back(game, sim);
    if (ticks >= DYING_TICKS) {
        bool spent = game->lives_lost >= qn_setting_int(qn_sim_settings(sim), SETTING_LIVES);
        if (spent || game->stretches > 0) {
            qn_sim_game_over(sim);
        } else {
            qn_sim_restart_level(sim);
        }
    }
    return PHASE_DYING;
}

static int32_t tick_won(void *context, int32_t ticks) {
    platformer_state *game = ((play *)context)->game;
    qn_sim *sim = ((play *)context)->sim;
    move_world(game, sim);
    if (ticks >= CHEERING_TICKS) {
        qn_sim_next_level(sim);
    }
    return PHASE_WON;
}

static const qn_machine_state PHASES[] = {
    [PHASE_PLAYING] = {"playing", .tick = tick_playing},
    [PHASE_DYING] = {"dying", .tick = tick_dying},
    [PHASE_WON] = {"won", .tick = tick_won},
};

void platformer_kill_hero(platformer_state *game, qn_sim *sim, platformer_fox *fox) {
    if (game->phase.state != PHASE_PLAYING) {
        return;
    }
    fox->life = (qn_machine){FOX_FALLEN};
    fox->star = (qn_timer){0};
    qn_sim_play(sim, SOUND_DIE);
    platformer_show(sim, EFFECT_HURT, qn_entity_get(qn_sim_entities(sim), fox->body)->position, 0);
    if (!platformer_pass_lead(game)) {
        qn_machine_switch(&game->phase, PHASES, PHASE_DYING, NULL);
        game->lives_lost += !qn_sim_level(sim)->pinned; /* Trying out an edited level is free. */
        qn_sim_die(sim);
    }
}

void platformer_reach_flag(platformer_state *game, qn_sim *sim, qn_entity *flag) {
    /* Of the pole. In an endless level the box goes far higher. */
    qn_vec3 top = {flag->position.x, qn_entity_box(flag).max.y - POLE_CELLS, 0};
    qn_sim_win(sim);
    platformer_score(game, sim, FLAG_SCORE, top);
    platformer_show(sim, EFFECT_CONFETTI, top, 0);
    if (game->stretches > 0) {
        qn_sim_play(sim, SOUND_KEY);
        flag->tags = 0; /* It has been passed. */
    } else {
        qn_sim_play(sim, SOUND_WIN);
        qn_machine_switch(&game->phase, PHASES, PHASE_WON, NULL);
    }
}

void platformer_start(void *state, qn_sim *sim) {
    platformer_state *game = state;
    bool locked = qn_entity_find(qn_sim_entities(sim), KIND_LOCK) != NULL;
    const platformer_fox placed = *platformer_leader(game);
    *game = (platformer_state){
        .score = game->score,
        .lives_lost = game->lives_lost,
        .leader = qn_sim_first_player(sim),
        .camera = game->camera,
        .locks = locked,
        .hoist = {.to = locked ? 0 : 1},
    };
    game->foxes[game->leader] = (platformer_fox){placed.body, placed.runner, {FOX_RUNNING}};
    /* They were spawned by the last level's clock. */
    QN_EACH_OF_KIND(lift, qn_sim_entities(sim), KIND_LIFT) {
        const lift_part *part = qn_entity_component(qn_sim_entities(sim), lift, PART_LIFT);
        lift->position = lift->previous = part->home;
    }
    platformer_begin_endless(game, sim);
}

void platformer_tick(void *state, qn_sim *sim) {
    platformer_state *game = state;
    game->camera.before = game->camera.now;
    if (qn_entity_get(qn_sim_entities(sim), platformer_leader(game)->body) == NULL) {
        return; /* An edit removed it. */
    }
    platformer_seat_players(game, sim);
    int32_t wins = qn_sim_wins(sim);
    qn_machine_tick(&game->phase, PHASES, &(play){game, sim});
    hoist_flag(game);
    game->clock++;
    if (qn_sim_wins(sim) > wins && game->phase.state == PHASE_PLAYING) {
        platformer_enter_stretch(game, sim);
    }
}

void platformer_idle(void *state, qn_sim *sim) {
    (void)state;
    qn_sim_loop(sim, MUSIC_TITLE);
}
