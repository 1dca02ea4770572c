/* Several foxes on one screen: who is in, who leads, and the bubbles that bring the others back. */
#include "platformer.h"

enum {
    SHOCK_TICKS = 20,  /* A fox hangs still for this long when hit. */
    BUBBLE_TICKS = 30, /* The least that a bubble lasts. */
    GRACE_TICKS = 75,
    RESTING_TICKS = 20, /* A leader who has stood for this long gives way to anyone who moves. */
};

static const qn_vec2 LEASH = {11.5F, 6}; /* A fox further than this from the leader is fetched. */
static const float BUBBLE_SPEED = 0.25F; /* Cells a tick, which outruns any fox. */
static const float BUBBLE_HEIGHT = 2;    /* Above the leader's feet. */
static const float FRIEND_BOUNCE = 3.4F;

static qn_entity *body_of(const qn_sim *sim, const platformer_fox *fox) {
    return qn_entity_get(qn_sim_entities(sim), fox->body);
}

static bool has_footing(const platformer_fox *fox) {
    return fox->runner.grounded || fox->runner.pose == QN_RUNNER_CLIMB;
}

/* ---- Bubbles ---- */

static void set_down(qn_sim *sim, platformer_fox *fox, qn_runner runner) {
    fox->runner = runner;
    fox->life = (qn_machine){FOX_RUNNING};
    qn_entity *body = body_of(sim, fox);
    const qn_box box = qn_runner_box(&runner, HERO_TUNING);
    body->shape = platformer_game.tables.entities[KIND_HERO].shape;
    body->size = qn_v3_sub(box.max, box.min);
    body->position = body->previous = qn_v3_lerp(box.min, box.max, 0.5F);
}

/* Cells across from the leader. Each player has their own, so that nobody hides another. */
static float place_beside(const platformer_state *game, int32_t player) {
    static const float PLACES[QN_MAX_PLAYERS] = {0, -0.9F, 0.9F, -1.8F};
    return PLACES[(player - game->leader + QN_MAX_PLAYERS) % QN_MAX_PLAYERS];
}

/* That place if it is safe ground with no wall between, and else the leader's own. */
static qn_runner landing_for(const platformer_state *game, const qn_sim *sim, int32_t player) {
    const qn_space space = qn_space_of(qn_sim_grid(sim), &platformer_game.tables);
    qn_runner runner = platformer_leader(game)->runner;
    const qn_box from = qn_runner_box(&runner, HERO_TUNING);
    const qn_vec3 aside = qn_sweep_box(&space, from, qn_v3(place_beside(game, player), 0, 0)).moved;
    const qn_box to = qn_box_moved(from, aside);
    bool is_safe = qn_sweep_box(&space, to, qn_v3(0, 0.1F, 0)).y.side != 0 &&
                   (qn_space_touching(&space, to) & QN_CELL_HURTS) == 0;
    QN_EACH_OF_KIND(lock, qn_sim_entities(sim), KIND_LOCK) {
        is_safe &= qn_v3_distance(lock->position, qn_v3_lerp(to.min, to.max, 0.5F)) > 2;
    }
    runner.feet = is_safe ? qn_v2_add(runner.feet, qn_v3_xy(aside)) : runner.feet;
    runner.velocity = qn_v2(0, 0);
    return runner;
}

static void float_to_leader(platformer_state *game, qn_sim *sim, int32_t player) {
    const platformer_fox *leader = platformer_leader(game);
    platformer_fox *fox = &game->foxes[player];
    qn_entity *body = body_of(sim, fox);
    const qn_vec3 goal = {leader->runner.feet.x + place_beside(game, player),
                          leader->runner.feet.y - BUBBLE_HEIGHT, body->position.z};
    const float distance = qn_v3_distance(body->position, goal);
    body->position = qn_v3_lerp(body->position, goal, BUBBLE_SPEED / qn_maxf(distance, 1));
    fox->runner.feet = qn_v2(body->position.x, qn_entity_box(body).max.y);
    if (distance < 1 && fox->life.ticks >= BUBBLE_TICKS && leader->life.state == FOX_RUNNING &&
        has_footing(leader)) {
        qn_sim_play(sim, SOUND_REVEAL);
        platformer_show(sim, EFFECT_SPARKLE, body->position, 0);
        set_down(sim, fox, landing_for(game, sim, player));
        fox->grace = qn_timer_after(GRACE_TICKS);
    }
}

/* It is thrown up and falls off the screen. */
static void tumble(const platformer_state *game, qn_sim *sim, platformer_fox *fox) {
    const float toss = 0.3F; /* Cells a tick. */
    const float gravity = 0.014F;
    if (fox->life.ticks >= SHOCK_TICKS) {
        body_of(sim, fox)->position.y += gravity * (float)(fox->life.ticks - SHOCK_TICKS) - toss;
    }
    if (fox->life.ticks >= DYING_TICKS && game->phase.state != PHASE_DYING) {
        fox->life = (qn_machine){FOX_FLOATING};
    }
}

void platformer_bring_foxes_back(platformer_state *game, qn_sim *sim) {
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        platformer_fox *fox = &game->foxes[player];
        if (fox->life.state == FOX_AWAY || fox->life.state == FOX_RUNNING) {
            continue;
        }
        body_of(sim, fox)->shape = QN_SHAPE_NONE; /* It passes through everything. */
        if (fox->life.state == FOX_FALLEN) {
            tumble(game, sim, fox);
        } else {
            float_to_leader(game, sim, player);
        }
        fox->life.ticks++;
    }
}

/* ---- Coming and going ---- */

bool platformer_pass_lead(platformer_state *game) {
    EACH_RUNNING_FOX(fox, game) {
        if (platformer_leader(game)->life.state != FOX_RUNNING) {
            game->leader = (int32_t)(fox - game->foxes);
        }
    }
    return platformer_leader(game)->life.state == FOX_RUNNING;
}

static void join(platformer_state *game, qn_sim *sim, platformer_fox *fox) {
    const float drop = 7; /* Cells, so that it comes from above the screen. */
    const qn_vec3 leader = body_of(sim, platformer_leader(game))->position;
    qn_entity *body =
        qn_entity_spawn(qn_sim_entities_mut(sim), KIND_HERO, qn_v3_add(leader, qn_v3(0, -drop, 0)));
    *fox = (platformer_fox){0};
    if (body != NULL) {
        body->shape = QN_SHAPE_NONE;
        fox->body = body->handle;
        fox->runner = qn_runner_at(qn_v3_xy(body->position));
        fox->life.state = FOX_FLOATING;
    }
}

/* If nobody else is on their feet, the first who stays takes the leader's fox over. */
static void leave(platformer_state *game, qn_sim *sim, platformer_fox *fox) {
    platformer_fox gone = *fox;
    *fox = (platformer_fox){0};
    if (fox == platformer_leader(game) && !platformer_pass_lead(game)) {
        game->leader = qn_sim_first_player(sim);
        const platformer_fox replaced = game->foxes[game->leader];
        game->foxes[game->leader] = gone;
        gone = replaced;
    }
    qn_entity_destroy(qn_sim_entities_mut(sim), gone.body);
}

void platformer_seat_players(platformer_state *game, qn_sim *sim) {
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        platformer_fox *fox = &game->foxes[player];
        if (fox->life.state != FOX_AWAY && !qn_sim_has_player(sim, player)) {
            leave(game, sim, fox);
        }
    }
    QN_EACH_PLAYER(player, sim) {
        if (body_of(sim, &game->foxes[player]) == NULL) {
            join(game, sim, &game->foxes[player]);
        }
    }
}

/* ---- Keeping together ---- */

static bool takes_lead(const platformer_fox *fox, const qn_runner *leader) {
    const float ahead = (fox->runner.feet.x - leader->feet.x) * (float)leader->facing;
    const bool is_moving = fox->runner.velocity.x != 0 || fox->runner.velocity.y != 0;
    const bool rests = leader->pose == QN_RUNNER_IDLE && leader->pose_ticks > RESTING_TICKS;
    return has_footing(fox) && is_moving &&
           (rests || (ahead > 1 && fox->runner.facing == leader->facing));
}

/* One that is only falling is left to land, or not. */
static bool is_left_behind(const platformer_fox *fox, const platformer_fox *leader) {
    const qn_vec2 gap = qn_v2_sub(fox->runner.feet, leader->runner.feet);
    return fabsf(gap.x) > LEASH.x ||
           (fabsf(gap.y) > LEASH.y && has_footing(fox) && has_footing(leader));
}

static bool lands_on(const qn_entity *upper, const qn_entity *lower) {
    const float gap_before = lower->previous.y - upper->previous.y;
    return gap_before >= (lower->size.y + upper->size.y) / 2 &&
           qn_box_overlaps(qn_entity_box(upper), qn_entity_box(lower));
}

static void bounce_off_friends(platformer_state *game, qn_sim *sim, platformer_fox *fox) {
    EACH_RUNNING_FOX(other, game) {
        if (other->runner.grounded && lands_on(body_of(sim, fox), body_of(sim, other))) {
            qn_runner_launch(&fox->runner, HERO_TUNING, FRIEND_BOUNCE);
            qn_sim_play(sim, SOUND_BUMP);
            platformer_show_on(sim, EFFECT_LAND, game, other, 0);
        }
    }
}

void platformer_keep_together(platformer_state *game, qn_sim *sim) {
    if (qn_sim_player_count(sim) == 1) {
        return;
    }
    EACH_RUNNING_FOX(fox, game) {
        bounce_off_friends(game, sim, fox);
        if (takes_lead(fox, &platformer_leader(game)->runner)) {
            game->leader = (int32_t)(fox - game->foxes);
        }
    }
    EACH_RUNNING_FOX(fox, game) {
        if (is_left_behind(fox, platformer_leader(game))) {
            fox->life = (qn_machine){FOX_FLOATING};
        }
    }
}
