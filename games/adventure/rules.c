/* One tick of play. Lengths are in cells, and speeds in cells a tick. */
#include "adventure.h"

#define HERO_SPEED (1.25F / 16)
#define THROWN_SPEED 0.16F

enum { SWING_TICKS = 14, SAFE_TICKS = 70, MONSTER_HEALTH = 2, SIGHT = 5 };
enum { SAVE_SLOT = 12 }; /* The last, so as to leave the player's own alone. */

void adventure_play_music(void *state, qn_sim *sim) {
    (void)state;
    qn_sim_loop(sim, HOME_MUSIC + qn_setting_int(qn_sim_settings(sim), SET_MUSIC));
}

void adventure_enter_room(void *state, qn_sim *sim) {
    adventure *game = state;
    qn_banner_show(&game->banner, qn_setting_text(qn_sim_settings(sim), SET_PLACE), NULL,
                   qn_ticks(2));
}

static void show(qn_sim *sim, int32_t sound, int32_t burst, qn_vec3 at) {
    qn_sim_play(sim, sound);
    qn_sim_effect(sim, (qn_effect){burst, at});
}

static qn_vec3 ahead_of(const qn_sim *sim, const qn_entity *hero, float distance) {
    const qn_vec3 way = qn_cell_corner(qn_cell_step(life_of(sim, hero)->facing));
    return qn_v3_add(hero->position, qn_v3_scale(way, distance));
}

/* A player's hero or swing, or NULL. */
qn_entity *adventure_own(const qn_sim *sim, int32_t kind, int32_t player) {
    qn_entity *it = qn_entity_find(qn_sim_entities(sim), kind);
    while (it && life_of(sim, it)->player != player) {
        it = qn_entity_next_of_kind(qn_sim_entities(sim), kind, it);
    }
    return it;
}

static qn_entity *hero_near(qn_sim *sim, qn_vec3 at, float reach) {
    return qn_entity_touching(sim, qn_box_around(at, qn_v3(2 * reach, 2 * reach, 1)), STANDING);
}

/* ---- Talking and opening ---- */

/* A chest gives its item. A gate or the beacon takes one. */
static bool try_to_open(adventure *game, qn_sim *sim, qn_entity *it, int32_t item) {
    if (it->kind != CHEST && game->bag[item] == 0) {
        return false;
    }
    game->bag[item] += it->kind == CHEST ? 1 : -1;
    it->tags = OPENED | (it->kind == GATE ? 0 : BLOCKS);
    if (it->kind == BEACON) {
        qn_sim_win(sim);
    }
    show(sim, FOUND, SPARKS, it->position);
    return true;
}

static void use(adventure *game, qn_sim *sim, qn_entity *it) {
    const thing *fields = qn_sim_fields(sim, it);
    qn_string words = fields->text;
    if (it->kind == PERSON || it->kind == SIGN || !try_to_open(game, sim, it, fields->item)) {
        qn_sim_play(sim, TALK);
    } else if (it->kind != CHEST) {
        words = fields->opened_text;
    }
    qn_dialogue_open(&game->dialogue, qn_string_text(fields->speaker), qn_string_text(words));
    if (fields->saves) {
        qn_sim_ask_save(sim, SAVE_SLOT);
    }
}

/* ---- Fighting ---- */

/* Returns whether the blow landed. */
static bool strike(qn_sim *sim, qn_entity *victim, qn_vec3 from, int32_t safe_ticks) {
    life *body = life_of(sim, victim);
    if (body->safe_ticks > 0) {
        return false;
    }
    body->wounds = qn_min(body->wounds + 1, FULL_HEALTH);
    body->safe_ticks = safe_ticks;
    body->stun_ticks = STUN_TICKS;
    victim->velocity =
        qn_v3_scale(qn_v3_normalize(qn_v3_sub(victim->position, from)), THROWN_SPEED);
    return true;
}

static void drop_loot(qn_sim *sim, qn_vec3 at) {
    const int32_t roll = qn_rng_below(qn_sim_rng(sim), 6);
    if (roll < 3) {
        qn_entity_spawn(qn_sim_entities_mut(sim), roll == 0 ? HEART : COIN, at);
    }
}

static void swing(qn_sim *sim, const qn_entity *hero) {
    const qn_vec3 lift = {0, -0.2F, 0}; /* From her feet to her hands. */
    const life *body = life_of(sim, hero);
    const qn_entity *blade = qn_entity_spawn(qn_sim_entities_mut(sim), SWING,
                                             qn_v3_add(ahead_of(sim, hero, 0.75F), lift));
    if (blade) {
        *life_of(sim, blade) = (life){.facing = body->facing, .player = body->player};
    }
    qn_sim_play(sim, SWISH);
    for (int32_t side = -1; side <= 1; side++) {
        const qn_vec3 across = qn_cell_corner(qn_cell_step(body->facing + 1));
        const qn_cell cell =
            qn_cell_of(qn_v3_add(ahead_of(sim, hero, 1), qn_v3_scale(across, 0.4F * (float)side)));
        if (qn_grid_kind(qn_sim_grid(sim), cell) == BUSH) {
            qn_grid_set(qn_sim_grid_mut(sim), cell, FLOOR);
            show(sim, CUT, LEAVES, qn_cell_centre(cell));
            drop_loot(sim, qn_cell_centre(cell));
        }
    }
}

/* Goes at its own velocity. Returns whether it is in control of that. */
static bool move(qn_sim *sim, qn_entity *entity) {
    life *body = life_of(sim, entity);
    body->safe_ticks = qn_max(body->safe_ticks - 1, 0);
    body->stun_ticks = qn_max(body->stun_ticks - 1, 0);
    qn_entity_walk(sim, entity, qn_v3_xy(entity->velocity), BLOCKS);
    return body->stun_ticks == 0;
}

/* Now and then it picks a new way: at a hero if one is near. */
static void move_monster(qn_sim *sim, qn_entity *monster) {
    if (!move(sim, monster)) {
        return;
    }
    if (life_of(sim, monster)->wounds >= MONSTER_HEALTH) {
        show(sim, CUT, PUFF, monster->position);
        drop_loot(sim, monster->position);
        qn_entity_destroy(qn_sim_entities_mut(sim), monster->handle);
    } else if (life_of(sim, monster)->safe_ticks > 0 || qn_rng_one_in(qn_sim_rng(sim), 30)) {
        const qn_entity *hero = hero_near(sim, monster->position, SIGHT);
        const qn_vec3 wander =
            qn_cell_corner(qn_cell_step(qn_rng_below(qn_sim_rng(sim), QN_HEADINGS)));
        const qn_vec3 way =
            hero ? qn_v3_normalize(qn_v3_sub(hero->position, monster->position)) : wander;
        monster->velocity = qn_v3_scale(way, monster->kind == BAT ? 0.045F : 0.02F);
    }
}

static void fight(qn_sim *sim, qn_entity *monster) {
    const qn_entity *blade = qn_entity_touching(sim, qn_entity_box(monster), CUTS);
    if (blade && strike(sim, monster, ahead_of(sim, blade, -0.75F), SWING_TICKS + 1)) {
        show(sim, HIT, SPARKS, monster->position);
    }
    move_monster(sim, monster);
}

/* ---- The heroes ---- */

static void steer(adventure *game, qn_sim *sim, qn_entity *hero) {
    const qn_cell way = {qn_held_axis(sim, QN_STEP_LEFT, QN_STEP_RIGHT),
                         qn_held_axis(sim, QN_STEP_UP, QN_STEP_DOWN), 0};
    life *body = life_of(sim, hero);
    const qn_cell faced = qn_cell_step(body->facing);
    const bool turns = way.x * faced.x + way.y * faced.y <= 0; /* A diagonal keeps her facing. */
    if (turns && way.x != 0) {
        body->facing = way.x > 0 ? FACE_RIGHT : FACE_LEFT;
    } else if (turns && way.y != 0) {
        body->facing = way.y > 0 ? FACE_DOWN : FACE_UP;
    }
    hero->velocity = qn_v3_scale(qn_v3_normalize(qn_cell_corner(way)), HERO_SPEED);
    if (!qn_pressed(sim, DO_USE)) {
        return;
    }
    hero->velocity = qn_v3(0, 0, 0);
    qn_entity *it =
        qn_entity_touching(sim, qn_box_around(ahead_of(sim, hero, 0.6F), hero->size), USABLE);
    if (it) {
        use(game, sim, it);
    } else if (game->bag[SWORD] > 0) {
        swing(sim, hero);
    }
}

static void touch_things(adventure *game, qn_sim *sim, const qn_entity *hero) {
    const qn_entity *it = qn_entity_touching(sim, qn_entity_box(hero), PICKUP | LEADS_ON);
    if (it && it->kind == DOOR) {
        qn_sim_play(sim, STEPS);
        qn_sim_go_to(sim, qn_string_text(((const thing *)qn_sim_fields(sim, it))->to));
    } else if (it) {
        life *body = life_of(sim, hero);
        game->coins += it->kind == COIN;
        body->wounds -= it->kind == HEART && body->wounds > 0;
        show(sim, it->kind == COIN ? CLINK : HEAL, SPARKS, it->position);
        qn_entity_destroy(qn_sim_entities_mut(sim), it->handle);
    }
}

/* With no heart left she sits, until a friend comes to help her up. */
static void play_hero(adventure *game, qn_sim *sim, qn_entity *hero) {
    life *body = life_of(sim, hero);
    if (move(sim, hero)) {
        hero->velocity = qn_v3(0, 0, 0);
        if (hero->tags & STANDING && !adventure_own(sim, SWING, body->player)) {
            steer(game, sim, hero);
        }
    }
    touch_things(game, sim, hero);
    const qn_entity *biter = qn_entity_touching(sim, qn_entity_box(hero), HARMS);
    if (!(hero->tags & STANDING) && body->safe_ticks == 0 && hero_near(sim, hero->position, 0.5F)) {
        body->wounds = FULL_HEALTH - 1;
        body->safe_ticks = SAFE_TICKS;
        body->stun_ticks = 0;
        show(sim, HEAL, SPARKS, hero->position);
    } else if (hero->tags & STANDING && biter && strike(sim, hero, biter->position, SAFE_TICKS)) {
        qn_sim_play(sim, HURT);
    }
    hero->tags = GLOWS | (body->wounds < FULL_HEALTH ? STANDING : 0);
}

void adventure_tick(void *state, qn_sim *sim) {
    adventure *game = state;
    qn_entities *all = qn_sim_entities_mut(sim);
    const qn_entity *first = qn_entity_find(all, HERO);
    adventure_play_music(game, sim);
    qn_banner_tick(&game->banner);
    if (!first || qn_sim_fade(sim) > 0 ||
        qn_dialogue_tick(&game->dialogue, qn_pressed(sim, DO_USE))) {
        return;
    }
    if (qn_pressed(sim, DO_BAG)) {
        qn_sim_show_screen(sim, BAG_SCREEN);
    }
    bool is_lost = true;
    QN_EACH_PLAYER(player, sim) { /* One who has just joined steps out of the first. */
        qn_entity *hero = adventure_own(sim, HERO, player);
        hero = hero ? hero : qn_entity_spawn(all, HERO, first->position);
        if (hero) {
            life_of(sim, hero)->player = player;
            play_hero(game, sim, hero);
            is_lost = is_lost && !(hero->tags & STANDING);
        }
    }
    qn_entities_moved(all);
    QN_EACH_ENTITY(it, all) {
        if (it->tags & HARMS) {
            fight(sim, it);
        } else if ((it->kind == SWING && it->age >= SWING_TICKS - 1) ||
                   (it->kind == HERO && !qn_sim_has_player(sim, life_of(sim, it)->player))) {
            qn_entity_destroy(all, it->handle);
        }
    }
    if (is_lost) {
        qn_sim_die(sim);
        qn_sim_game_over(sim);
    }
}

void adventure_tick_bag(void *state, qn_sim *sim) {
    adventure *game = state;
    const int32_t step = qn_pressed(sim, QN_STEP_RIGHT) - qn_pressed(sim, QN_STEP_LEFT);
    game->cursor = qn_wrap(game->cursor + step, ITEM_COUNT);
    adventure_play_music(game, sim);
    QN_EACH_PLAYER(player, sim) {
        const qn_entity *hero = adventure_own(sim, HERO, player);
        if (qn_pressed(sim, DO_USE) && game->cursor == POTION && game->bag[POTION] > 0 && hero &&
            life_of(sim, hero)->wounds > 0) {
            game->bag[POTION]--;
            life_of(sim, hero)->wounds = 0;
            qn_sim_play(sim, HEAL);
        }
    }
    if (qn_pressed(sim, DO_BAG)) {
        qn_sim_close_screen(sim);
    }
}
