/* The hero: the engine's runner does the moving, and this decides what comes of it. */
#include "platformer.h"

enum { STEP_TICKS = 12, RISE_TICKS = 28, RATTLE_TICKS = 90 };

static const float STOMP_BOUNCE = 3.4F; /* With jump held; about a third of it without. */
static const float PRIZE_RISE = 1.75F;
static const float LOUDEST_LANDING = 19; /* Cells a second. */
/* Spikes fill only the lower middle of their cell. */
static const qn_vec2 SPIKE_MERCY = {0.2F, 0.5F};

static bool can_be_hurt(const platformer_fox *fox) {
    return !qn_timer_running(&fox->star) && !qn_timer_running(&fox->grace);
}

static void hit_block(qn_sim *sim, qn_cell cell) {
    if (qn_grid_kind(qn_sim_grid(sim), cell) != CELL_BLOCK) {
        return;
    }
    qn_grid_set(qn_sim_grid_mut(sim), cell, CELL_SPENT_BLOCK);
    platformer_show(sim, EFFECT_BUMP, qn_cell_centre(cell), 0);
    if (!qn_rng_one_in(qn_sim_rng(sim), GEM_ODDS)) {
        return;
    }
    qn_entities *all = qn_sim_entities_mut(sim);
    qn_entity *prize = qn_entity_spawn(all, KIND_PRIZE, qn_cell_centre(cell));
    if (prize != NULL) {
        qn_tween *rise = &((rise_part *)qn_entity_component(all, prize, PART_RISE))->height;
        *rise = qn_tween_start(prize->position.y, prize->position.y - PRIZE_RISE, RISE_TICKS,
                               QN_EASE_BACK);
        qn_sim_play(sim, SOUND_REVEAL);
    }
}

/* A sound and a puff for everything that the runner did. */
static void announce(const platformer_state *game, qn_sim *sim, const platformer_fox *fox,
                     const qn_runner_events *events) {
    const qn_runner *runner = &fox->runner;
    bool on_beat = runner->pose_ticks % STEP_TICKS == STEP_TICKS / 2;
    bool stepped = on_beat && runner->grounded && runner->velocity.x != 0;
    if (events->jumped) {
        qn_sim_play(sim, SOUND_JUMP);
        platformer_show_on(sim, EFFECT_JUMP, game, fox, 0);
    }
    if (events->landed) {
        qn_sim_sound(sim, (qn_sound_event){SOUND_LAND, .volume = events->impact / LOUDEST_LANDING});
        platformer_show_on(sim, EFFECT_LAND, game, fox, events->impact);
    }
    if (stepped || events->skidded) {
        qn_sim_play(sim, events->skidded ? SOUND_SKID : SOUND_STEP);
        platformer_show_on(sim, EFFECT_STEP, game, fox, 0);
    }
    if (events->grabbed ||
        (on_beat && runner->pose == QN_RUNNER_CLIMB && runner->velocity.y != 0)) {
        qn_sim_play(sim, SOUND_CLIMB);
    }
    if (events->crouched) {
        qn_sim_play(sim, SOUND_CROUCH);
    }
    if (events->bumped) {
        qn_sim_play(sim, SOUND_BUMP);
    }
}

static bool is_spiked(const platformer_fox *fox, const qn_space *space, qn_box box) {
    box.min.x += SPIKE_MERCY.x;
    box.max.x -= SPIKE_MERCY.x;
    box.max.y -= SPIKE_MERCY.y;
    return can_be_hurt(fox) && (qn_space_touching(space, box) & QN_CELL_HURTS) != 0;
}

void platformer_move_hero(platformer_state *game, qn_sim *sim, platformer_fox *fox,
                          const qn_space *space, qn_runner_input input) {
    qn_runner_events events = qn_runner_tick(&fox->runner, HERO_TUNING, space, input);
    qn_box box = qn_runner_box(&fox->runner, HERO_TUNING);
    qn_entity *hero = qn_entity_get(qn_sim_entities(sim), fox->body);
    qn_vec3 size = qn_v3_sub(box.max, box.min);
    hero->previous.y += (hero->size.y - size.y) / 2; /* Crouching does not move the feet. */
    hero->size = size;
    hero->position = qn_v3_lerp(box.min, box.max, 0.5F);
    announce(game, sim, fox, &events);
    if (events.bumped && events.ceiling.obstacle < 0) {
        hit_block(sim, events.ceiling.cell);
    }
    if (box.min.y > (float)space->grid->size.y || is_spiked(fox, space, box)) {
        platformer_kill_hero(game, sim, fox);
    }
}

static void touch_snail(platformer_state *game, qn_sim *sim, platformer_fox *fox,
                        const qn_entity *snail) {
    const qn_entity *hero = qn_entity_get(qn_sim_entities(sim), fox->body);
    float feet_before = hero->previous.y + hero->size.y / 2;
    bool stomped = hero->position.y > hero->previous.y && feet_before <= snail->previous.y;
    if (!stomped && !qn_timer_running(&fox->star)) {
        if (can_be_hurt(fox)) {
            platformer_kill_hero(game, sim, fox);
        }
        return;
    }
    if (stomped) {
        qn_runner_launch(&fox->runner, HERO_TUNING, STOMP_BOUNCE);
        platformer_show_on(sim, EFFECT_LAND, game, fox, 0);
    }
    qn_sim_play(sim, SOUND_STOMP);
    platformer_show(sim, EFFECT_SHELL, snail->position, (float)fox->runner.facing);
    platformer_score(game, sim, SNAIL_SCORE, snail->position);
    qn_entity_destroy(qn_sim_entities_mut(sim), snail->handle);
}

static void take(platformer_state *game, qn_sim *sim, const qn_entity *thing,
                 platformer_sound sound, int32_t points) {
    qn_sim_play(sim, (int32_t)sound);
    platformer_show(sim, EFFECT_SPARKLE, thing->position, 0);
    platformer_score(game, sim, points, thing->position);
    qn_entity_destroy(qn_sim_entities_mut(sim), thing->handle);
}

static void rattle(platformer_state *game, qn_sim *sim, const qn_entity *thing) {
    if (!qn_timer_running(&game->rattle)) {
        game->rattle = qn_timer_after(RATTLE_TICKS);
        qn_sim_play(sim, SOUND_LOCKED);
        platformer_show(sim, EFFECT_LOCKED, thing->position, (float)thing->kind);
    }
}

static void touch_lock(platformer_state *game, qn_sim *sim, const qn_entity *lock) {
    if ((game->keys & QN_BIT(platformer_color(qn_sim_entities(sim), lock))) == 0) {
        rattle(game, sim, lock);
        return;
    }
    platformer_show(sim, EFFECT_CONFETTI, lock->position, 0);
    take(game, sim, lock, SOUND_UNLOCK, KEY_SCORE);
    game->locks--;
}

static void touch(platformer_state *game, qn_sim *sim, platformer_fox *fox, qn_entity *thing) {
    switch ((platformer_kind)thing->kind) {
    case KIND_SNAIL:
        touch_snail(game, sim, fox, thing);
        break;
    case KIND_GEM:
        take(game, sim, thing, SOUND_GEM, GEM_SCORE);
        break;
    case KIND_STAR:
        fox->star = qn_timer_after(STAR_TICKS);
        take(game, sim, thing, SOUND_STAR, GEM_SCORE);
        break;
    case KIND_KEY:
        game->keys |= QN_BIT(platformer_color(qn_sim_entities(sim), thing));
        take(game, sim, thing, SOUND_KEY, KEY_SCORE);
        break;
    case KIND_LOCK:
        touch_lock(game, sim, thing);
        break;
    case KIND_FLAG:
        if (game->locks > 0) {
            rattle(game, sim, thing);
        } else {
            game->leader = (int32_t)(fox - game->foxes);
            platformer_reach_flag(game, sim, thing);
        }
        break;
    default:
        break;
    }
}

static platformer_fox *running_fox(platformer_state *game, qn_handle body) {
    EACH_RUNNING_FOX(fox, game) {
        if (fox->body.bits == body.bits) {
            return fox;
        }
    }
    return NULL;
}

void platformer_touch_things(platformer_state *game, qn_sim *sim) {
    qn_entities *all = qn_sim_entities_mut(sim);
    int32_t count = 0;
    const qn_contact *contacts = qn_entities_contacts(all, &count);
    for (int32_t i = 0; i < count && game->phase.state == PHASE_PLAYING; i++) {
        qn_entity *thing = qn_entity_get(all, contacts[i].other);
        platformer_fox *fox = running_fox(game, contacts[i].self);
        if (fox != NULL && thing != NULL && thing->tags != 0 &&
            contacts[i].phase != QN_CONTACT_END) {
            touch(game, sim, fox, thing);
        }
    }
}
