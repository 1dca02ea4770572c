/* Which missions are on offer, and how one begins, runs and ends. */
#include "city.h"

#include <stdio.h>
#include <string.h>

#define DISTRICT_SIDE 56.0F /* The story keeps to this many cells around home, in any city. */

enum { RETRY_TICKS = 12 * SECOND, GIVE_UP_TICKS = 2 * SECOND };

static int32_t name_hash(const char *name) {
    return 1 + (int32_t)(qn_hash_bytes(name, strlen(name), 0) % 0xffffff);
}

bool city_mission_done(const qn_sim *sim, const char *name) {
    int32_t hash = name_hash(name);
    for (int32_t slot = 0; slot < MAX_MISSIONS; slot++) {
        if (qn_sim_progress(sim, PROGRESS_DONE + slot) == hash) {
            return true;
        }
    }
    return false;
}

bool city_mission_open(const qn_sim *sim, int32_t index) {
    const mission_info *info = &((const city_state *)qn_sim_state(sim))->missions[index];
    return (info->repeats || !city_mission_done(sim, info->name)) &&
           (!info->after[0] || city_mission_done(sim, info->after));
}

static bool is_loaded(const city_state *state, int32_t hash) {
    for (int32_t i = 0; i < state->mission_count; i++) {
        if (name_hash(state->missions[i].name) == hash) {
            return true;
        }
    }
    return false;
}

/* An empty slot of progress, or else one left by a mod that is not loaded. The search starts at the
 * mission's own, so that two windows, whose progress is merged, do not put two in one slot. */
static int32_t spare_slot(const city *c, int32_t mission) {
    int32_t stale = PROGRESS_DONE;
    for (int32_t i = 0; i < MAX_MISSIONS; i++) {
        int32_t slot = PROGRESS_DONE + (mission + i) % MAX_MISSIONS;
        int32_t held = qn_sim_progress(c->sim, slot);
        if (held == 0) {
            return slot;
        }
        if (!is_loaded(c->state, held)) {
            stale = slot;
        }
    }
    return stale;
}

static void mark_done(city *c, int32_t mission) {
    const char *name = c->state->missions[mission].name;
    if (!city_mission_done(c->sim, name)) {
        qn_sim_set_progress(c->sim, spare_slot(c, mission), name_hash(name));
    }
}

static float district_coordinate(float home, float size, float share) {
    const float margin = 3;
    float side = qn_minf(DISTRICT_SIDE, size - 2 * margin);
    return qn_clampf(home - side / 2, margin, size - margin - side) + share * side;
}

qn_vec2 city_district_place(const city *c, qn_vec2 where) {
    qn_vec2 point = {district_coordinate(c->state->home.x, (float)c->map->width, where.x),
                     district_coordinate(c->state->home.y, (float)c->map->height, where.y)};
    qn_cell cell = cell_under(point);
    return city_find_near(c->map, &cell, (int32_t)DISTRICT_SIDE, city_is_street) ? centre_of(cell)
                                                                                 : c->state->home;
}

void city_place_markers(city *c) {
    for (int32_t i = 0; i < c->state->mission_count; i++) {
        c->state->mission.markers[i] = city_district_place(c, c->state->missions[i].where);
    }
}

static void end_mission(city *c) {
    mission_state *mission = &c->state->mission;
    mission->running = NONE;
    EACH_SEATED(player, c->state) {
        player->armed = false;
    }
    mission->deadline = 0;
    mission->goal = (goal){0};
    mission->task[0] = '\0';
    mission->meter_label[0] = '\0';
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        c->state->vehicles[i].in_mission = false;
    }
    qn_sim_block_resize(c->sim, BLOCK_STORY, 0);
}

static void begin_mission(city *c, int32_t index) {
    end_mission(c);
    c->state->mission.running = index;
    c->state->mission.player = number_of(c->state, c->player);
    c->state->mission.latest = index;
    c->state->mission.broken[0] = '\0';
    c->state->mission.failed = NONE;
    qn_story_begin(qn_sim_block_resize(c->sim, BLOCK_STORY, sizeof(qn_story)), qn_rng_next(c->rng));
    city_tell_all(c, c->state->missions[index].title, "", INK_GOLD);
}

void city_fail_mission(city *c, const char *reason) {
    mission_state *mission = &c->state->mission;
    if (mission->running == NONE) {
        return;
    }
    mission->failed = mission->running;
    mission->retry_until = c->state->clock + RETRY_TICKS;
    c->state->speech.until = 0;
    end_mission(c);
    if (reason) {
        city_tell_all(c, "MISSION FAILED", reason, INK_RED);
        qn_sim_play(c->sim, SOUND_FAILED);
    }
}

static void pass_mission(city *c) {
    const mission_info *info = &c->state->missions[c->state->mission.running];
    char reward[NAME_BYTES];
    snprintf(reward, sizeof reward, "$%d", info->reward);
    mark_done(c, c->state->mission.running);
    end_mission(c);
    city_set_stars(c, 0); /* Or one who stops to read the banner is arrested. */
    city_add_cash(c, info->reward);
    city_tell_all(c, "MISSION PASSED", info->reward ? reward : "", INK_GOLD);
    qn_sim_play(c->sim, SOUND_PASSED);
    qn_sim_win(c->sim);
}

/* A fresh start: at the marker, in a whole car, with no police and no leftovers. */
static void restart_mission(city *c, int32_t index) {
    city_set_stars(c, 0);
    city_put_player(c, c->state->mission.markers[index], false);
    for (int32_t i = 0; i < MAX_VEHICLES; i++) {
        if (exists(&c->state->vehicles[i]) && c->state->vehicles[i].driver != DRIVER_PLAYER) {
            city_remove_vehicle(c, &c->state->vehicles[i]);
        }
    }
    city_put_player(c, c->state->mission.markers[index], true);
    begin_mission(c, index);
}

void city_missions_start(city *c) {
    const char *name = qn_setting_text(qn_sim_settings(c->sim), SETTING_MISSION);
    int32_t index = city_find_mission(c->state->missions, c->state->mission_count, name);
    if (index != NONE) {
        restart_mission(c, index);
    }
}

static void fail_by_error(city *c) {
    mission_state *mission = &c->state->mission;
    city_copy_text(mission->broken, NAME_BYTES, c->state->missions[mission->running].name);
    city_fail_mission(c, "Its script cannot go on.");
}

/* Cars on the road refer to kinds by index, so a kind is changed or added but never dropped. */
static void adopt_kinds(city_state *state, const catalog *scripts) {
    for (int32_t i = 0; i < scripts->kind_count; i++) {
        int32_t index = city_find_kind(state->kinds, state->kind_count, scripts->kinds[i].name);
        if (index != NONE || state->kind_count < MAX_CAR_KINDS) {
            state->kinds[index == NONE ? state->kind_count++ : index] = scripts->kinds[i];
        }
    }
}

void city_adopt_catalog(city *c) {
    city_state *state = c->state;
    catalog *scripts = &c->cache->catalog;
    city_catalog_follow(scripts, c->sim);
    if (state->scripts_hash == (uint32_t)scripts->hash && state->kind_count > 0) {
        return;
    }
    state->scripts_hash = (uint32_t)scripts->hash;
    adopt_kinds(state, scripts);
    if (state->mission.running != NONE) {
        const char *name = state->missions[state->mission.running].name;
        int32_t index = city_find_mission(scripts->missions, scripts->mission_count, name);
        if (index == NONE) {
            qn_sim_notice(c->sim, "%s: the mission's script is gone, or has an error", name);
            fail_by_error(c);
        }
        state->mission.running = index;
    }
    state->mission.failed = NONE;
    memcpy(state->missions, scripts->missions, sizeof state->missions);
    state->mission_count = scripts->mission_count;
    city_place_markers(c);
    int32_t mended =
        city_find_mission(state->missions, state->mission_count, state->mission.broken);
    if (mended != NONE && !in_contest(state)) {
        restart_mission(c, mended);
    }
}

static void run_story(city *c) {
    const catalog *scripts = &c->cache->catalog;
    int32_t index = c->state->mission.running;
    mission_context context = {.city = c};
    qn_script_desc desc = city_mission_calls(&context);
    desc.script = &scripts->files[scripts->mission_files[index]];
    desc.library = &scripts->library;
    if (qn_sim_block_size(c->sim, BLOCK_STORY) < sizeof(qn_story)) {
        qn_sim_notice(c->sim, "%s: the story's journal is cut short", desc.script->path.text);
        fail_by_error(c);
        return;
    }
    qn_error err;
    size_t size = qn_story_make_room(qn_sim_block_mut(c->sim, BLOCK_STORY));
    qn_story *story = qn_sim_block_resize(c->sim, BLOCK_STORY, size);
    qn_story_status status = qn_story_tick(story, c->cache->host, &desc, &err);
    if (status == QN_STORY_FAILED) {
        qn_sim_notice(c->sim, "%s", err.message);
        fail_by_error(c);
    } else if (status == QN_STORY_CHANGED) {
        qn_sim_notice(c->sim, "%s has changed, so its mission starts again",
                      desc.script->path.text);
        restart_mission(c, index);
    } else if (context.has_failed) {
        city_fail_mission(c, context.failure);
    } else if (status == QN_STORY_FINISHED) {
        pass_mission(c);
    }
}

static void offer_missions(city *c) {
    city_state *state = c->state;
    bool on_marker = false;
    for (int32_t i = 0; i < state->mission_count && !on_marker; i++) {
        on_marker = is_within(c->player->position, state->mission.markers[i], MARKER_RADIUS) &&
                    city_mission_open(c->sim, i);
        if (on_marker && c->player->wanted.stars > 0) {
            /* A hint that is given anew in each tick never fades in. */
            if (state->clock >= c->player->hint.until) {
                city_hint(c, "Lose the police first");
            }
        } else if (on_marker && c->player->armed && city_player_speed(c->player) < 1.3F) {
            begin_mission(c, i);
        }
    }
    /* A mission that ends on a marker does not lead straight into another. */
    c->player->armed |= !on_marker;
}

/* The way out for a player who is stranded. */
static void offer_to_give_up(city *c) {
    city_state *state = c->state;
    bool asking = qn_held(c->sim, ACTION_RETRY) && c->player->vehicle == NONE &&
                  c->player->wanted.stars == 0 && !city_can_retry(state);
    c->player->give_up_ticks = asking ? c->player->give_up_ticks + 1 : 0;
    const bool has_job =
        state->mission.running != NONE && state->mission.player == number_of(state, c->player);
    if (c->player->give_up_ticks == 1) {
        city_hint(c, "Keep holding to %s", has_job ? "start the mission again" : "go home");
    } else if (c->player->give_up_ticks == GIVE_UP_TICKS && !has_job) {
        city_send_home(c);
    } else if (c->player->give_up_ticks == GIVE_UP_TICKS) {
        restart_mission(c, state->mission.running);
    }
}

/* A mission is for the first who takes it. The others are shown its goal, and can help. */
static void offer_work(city *c) {
    EACH_PLAYER(c) {
        if (city_can_retry(c->state) && qn_pressed(c->sim, ACTION_RETRY)) {
            restart_mission(c, c->state->mission.failed);
        } else if (c->state->mission.running == NONE && c->player->fate == FATE_NONE) {
            offer_missions(c);
        }
    }
}

void city_missions_tick(city *c) {
    mission_state *mission = &c->state->mission;
    qn_error *problem = &c->cache->catalog.problem;
    if (problem->message[0]) {
        qn_sim_notice(c->sim, "%s", problem->message);
        problem->message[0] = '\0';
    }
    if (in_contest(c->state)) {
        return;
    }
    EACH_PLAYER(c) {
        offer_to_give_up(c);
    }
    if (mission->running != NONE && mission->deadline && c->state->clock >= mission->deadline) {
        city_fail_mission(c, "Out of time.");
    } else if (mission->running != NONE) {
        run_story(c);
    } else {
        offer_work(c);
    }
}
