/* Puts a frame together, and draws the hero and the other entities. */
#include "view.h"

#include <quoin/stage.h>

enum {
    ALERT_TICKS = 30,
    WARNING_TICKS = 2 * QN_TICKS_PER_SECOND,

    BLINK_PERIOD = 192,
    BLINK_TICKS = 8
};

void platformer_aim(qn_shot *shot) {
    const platformer_state *game = shot->state;
    const platformer_art *art = shot->art;
    qn_vec2 size = in_pixels(qn_cell_corner(qn_sim_grid(shot->sim)->size));
    /* A level lower than the screen stands on its bottom edge, under open sky. */
    float sky = qn_maxf(shot->size.y - size.y, 0);
    qn_camera2 camera = {
        qn_v2_lerp(game->camera.before.centre, game->camera.now.centre, shot->blend), 1};
    shot->camera2 = qn_camera2_clamp(camera, shot->size, (qn_rect){0, -sky, size.x, size.y + sky});
    /* Only upward, since there is nothing to show below the level. */
    shot->camera2.centre.y -= fabsf(qn_shake_offset(art->shake).y);
}

static int32_t loop_frame(int32_t first, int32_t count, int32_t ticks_per_frame, int64_t ticks) {
    return qn_animation_frame((qn_animation){first, count, ticks_per_frame}, ticks);
}

static int32_t hero_frame(const platformer_state *game, const platformer_fox *fox, int64_t ticks) {
    const qn_runner *runner = &fox->runner;
    if (fox->life.state != FOX_RUNNING) {
        return fox->life.state == FOX_FALLEN ? HERO_HURT : loop_frame(HERO_FALL, 2, 12, ticks);
    }
    if (game->phase.state == PHASE_WON) {
        return HERO_CHEER;
    }
    switch ((qn_runner_pose)runner->pose) {
    case QN_RUNNER_WALK:
        return loop_frame(HERO_WALK, HERO_WALK_FRAMES, 6, runner->pose_ticks);
    case QN_RUNNER_JUMP:
        return HERO_JUMP;
    case QN_RUNNER_FALL:
        return loop_frame(HERO_FALL, 2, 5, ticks);
    case QN_RUNNER_CROUCH:
        return runner->velocity.x != 0 ? loop_frame(HERO_CROUCH, 2, 8, ticks) : HERO_CROUCH;
    case QN_RUNNER_CLIMB:
        return HERO_CLIMB + (qn_floor(runner->feet.y * 2) & 1);
    default:
        return ticks % BLINK_PERIOD < BLINK_TICKS ? HERO_BLINK
                                                  : loop_frame(HERO_IDLE, 2, 32, ticks);
    }
}

/* A star takes a fox round the rainbow. It flickers near the end. */
static int32_t hero_row(const platformer_fox *fox, int32_t player) {
    int32_t left = fox->star.left;
    bool plain = left == 0 || (left < WARNING_TICKS && left / 8 % 2 == 0);
    return plain ? player : loop_frame(HERO_COATS, HERO_RAINBOW_ROWS, 4, left);
}

static void draw_fox(const qn_shot *shot, int32_t player) {
    const platformer_state *game = shot->state;
    const platformer_art *art = shot->art;
    const platformer_fox *fox = &game->foxes[player];
    const qn_entity *hero = qn_entity_get(qn_sim_entities(shot->sim), fox->body);
    if (hero == NULL) {
        return;
    }
    qn_vec2 feet = in_pixels(qn_entity_shown_at(hero, shot->blend));
    feet.y += hero->size.y / 2 * TILE;
    feet.y += fox->life.state == FOX_RUNNING ? platformer_footing(shot, hero).sink : 0;
    /* By whole pixels, and evenly, so that it stays centred. */
    float squash = roundf(qn_tween_blend(&art->squash[player], shot->blend));
    qn_vec2 corner =
        on_a_pixel(qn_v2(feet.x - HERO_WIDTH / 2.0F - squash, feet.y - HERO_HEIGHT + 2 * squash));
    const int64_t ticks = qn_sim_ticks(shot->sim);
    int32_t frame = hero_row(fox, player) * HERO_FRAMES + hero_frame(game, fox, ticks);
    const bool is_faint = game->phase.state == PHASE_PLAYING && fox->grace.left / 6 % 2 == 1;
    qn_draw_sprite_in(
        shot->canvas, qn_sheet_frame(&art->hero, frame),
        (qn_rect){corner.x, corner.y, HERO_WIDTH + 2 * squash, HERO_HEIGHT - 2 * squash},
        &(qn_sprite_style){.flip = fox->runner.facing < 0 ? QN_FLIP_X : 0U,
                           .tint = qn_color_fade(qn_rgb(0xffffff), is_faint ? 0.6F : 1)});
    if (fox->life.state == FOX_FLOATING) {
        qn_draw_frame(shot->canvas, &art->bubble, loop_frame(0, SPIN_FRAMES, 8, ticks),
                      on_a_pixel(qn_v2(feet.x, feet.y - HERO_HEIGHT / 2.0F)),
                      &(qn_sprite_style){.origin = {BUBBLE_SIZE / 2.0F, BUBBLE_SIZE / 2.0F}});
    }
}

static void draw_thing(const qn_shot *shot, int32_t frame, qn_vec2 centre, bool mirrored) {
    const platformer_art *art = shot->art;
    qn_draw_frame(shot->canvas, &art->things, frame, on_a_pixel(centre),
                  &(qn_sprite_style){.origin = {TILE / 2.0F, TILE / 2.0F},
                                     .flip = mirrored ? QN_FLIP_X : 0U});
}

/* It bobs, and shines at night. */
static void draw_treasure(const qn_shot *shot, int32_t frame, qn_vec2 at) {
    enum { BOB_TICKS = 90, BOB_WAVELENGTH = 4 * TILE };
    const platformer_art *art = shot->art;
    float turn = (float)(qn_sim_ticks(shot->sim) % BOB_TICKS) / BOB_TICKS + at.x / BOB_WAVELENGTH;
    at.y += 1.5F * qn_sin(turn * QN_TAU) - 1;
    if (platformer_theme_of(shot->sim).background == BACKGROUND_NIGHT) {
        qn_draw_frame(shot->canvas, &art->things, FRAME_GLOW, on_a_pixel(at),
                      &(qn_sprite_style){.origin = {TILE / 2.0F, TILE / 2.0F},
                                         .scale = {2, 2},
                                         .blend = QN_BLEND_ADD});
    }
    draw_thing(shot, frame, at, false);
}

static void draw_snail(const qn_shot *shot, const qn_entity *snail, qn_vec2 at) {
    const snail_part *part = qn_entity_component(qn_sim_entities(shot->sim), snail, PART_SNAIL);
    bool chasing = part->mood.state == SNAIL_CHASE;
    int32_t stride = snail->velocity.x != 0 ? loop_frame(0, 2, chasing ? 7 : 16, snail->age) : 0;
    const footing ground = platformer_footing(shot, snail);
    const qn_vec2 foot = {at.x, at.y + snail->size.y / 2 * TILE + ground.sink};
    qn_draw_frame(shot->canvas, &((const platformer_art *)shot->art)->things,
                  (chasing ? FRAME_SNAIL_ANGRY : FRAME_SNAIL) + stride, on_a_pixel(foot),
                  &(qn_sprite_style){.origin = {TILE / 2.0F, TILE},
                                     .rotation = ground.tilt,
                                     .flip = part->facing < 0 ? QN_FLIP_X : 0U});
    if (chasing && part->mood.ticks < ALERT_TICKS) {
        float hop = qn_ease(QN_EASE_BACK, (float)part->mood.ticks / 8);
        draw_thing(shot, FRAME_ALERT, qn_v2(foot.x, foot.y - 14 - 5 * hop), false);
    }
}

static void draw_flag(const qn_shot *shot, const qn_entity *flag, qn_vec2 at) {
    const platformer_state *game = shot->state;
    const float travel = 27; /* From the foot of the pole to its top. */
    qn_vec2 base =
        qn_v2(at.x, at.y + (flag->size.y - 1) / 2 * TILE + platformer_footing(shot, flag).sink);
    float hoist = qn_tween_blend(&game->hoist, shot->blend);
    if (hoist > 0) {
        int32_t frame = loop_frame(FRAME_FLAG, SPIN_FRAMES, 8, qn_sim_ticks(shot->sim));
        draw_thing(shot, frame, qn_v2(base.x + 9, base.y - travel * hoist), false);
    }
    static const int32_t pole[POLE_CELLS] = {FRAME_POLE_BASE, FRAME_POLE, FRAME_POLE_TOP};
    for (int32_t i = 0; i < POLE_CELLS; i++) {
        draw_thing(shot, pole[i], qn_v2(base.x, base.y - (float)(i * TILE)), false);
    }
}

static void draw_lift(const qn_shot *shot, const qn_entity *lift, qn_vec2 at) {
    int32_t width = (int32_t)lift->size.x;
    qn_vec2 first =
        qn_v2(at.x - (float)(width - 1) / 2 * TILE, at.y + (1 - lift->size.y) / 2 * TILE);
    for (int32_t i = 0; i < width; i++) {
        int32_t frame = FRAME_LIFT + strip_frame(i > 0, i < width - 1);
        draw_thing(shot, frame, qn_v2(first.x + (float)(i * TILE), first.y), false);
    }
}

static void draw_entity(const qn_shot *shot, const qn_entity *entity, qn_vec2 at) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    int64_t ticks = qn_sim_ticks(shot->sim);
    switch ((platformer_kind)entity->kind) {
    case KIND_SNAIL:
        draw_snail(shot, entity, at);
        break;
    case KIND_FLAG:
        draw_flag(shot, entity, at);
        break;
    case KIND_LIFT:
        draw_lift(shot, entity, at);
        break;
    case KIND_GEM:
        draw_treasure(shot, loop_frame(FRAME_GEM, SPIN_FRAMES, 9, ticks), at);
        break;
    case KIND_STAR:
        draw_treasure(shot, FRAME_STAR, at);
        break;
    case KIND_KEY:
        draw_treasure(shot, FRAME_KEY + platformer_color(all, entity), at);
        break;
    case KIND_LOCK:
        draw_thing(shot, FRAME_LOCK + platformer_color(all, entity), at, false);
        break;
    case KIND_PRIZE:
        draw_thing(shot, FRAME_GEM, at, false);
        break;
    case KIND_HERO:
        break;
    }
}

/* Draws the entities in view whose kinds are among the QN_BITs of `kinds`. */
static void draw_entities(const qn_shot *shot, uint32_t kinds) {
    const qn_entities *all = qn_sim_entities(shot->sim);
    qn_rect view = qn_canvas_visible(shot->canvas);
    QN_EACH_ENTITY(thing, all) {
        qn_vec2 at = in_pixels(qn_entity_shown_at(thing, shot->blend));
        float margin = (thing->size.x + 1) * TILE;
        if ((kinds & QN_BIT(thing->kind)) != 0 && at.x > view.x - margin &&
            at.x < view.x + view.w + margin) {
            draw_entity(shot, thing, at);
        }
    }
}

void platformer_draw(const qn_shot *shot) {
    const platformer_art *art = shot->art;
    platformer_draw_background(shot);
    const qn_grid *cells = qn_shot_draw_map(shot);
    draw_entities(shot, QN_BIT(KIND_PRIZE)); /* Behind the block that it rises out of. */
    platformer_draw_cells(shot, cells);
    draw_entities(shot, ~QN_BIT(KIND_PRIZE));
    qn_particles_draw_2d(art->particles, shot->canvas);
    for (int32_t i = 1; i <= QN_MAX_PLAYERS; i++) { /* One's own is in front. */
        draw_fox(shot, (shot->player + i) % QN_MAX_PLAYERS);
    }
    platformer_draw_popups(shot);
}
