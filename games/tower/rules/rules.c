/* One tick of the game, as a machine of modes. The engine's figure does the moving and turning. */
#include "tower.h"

static const float FALL_LIMIT = 2;                 /* Cells below the grid at which a fall ends. */
static const float CAMERA_HEIGHT = 2;              /* It rests this far above the feet. */
static const qn_vec2 CAMERA_PULL = {0.09F, 0.06F}; /* The share of its way that it goes a tick. */
static const float SURVEY_SPEED = 1.0F / 24;
static const float HARD_LANDING = 7; /* Cells a second. */
enum { STEP_TICKS = 15 };

typedef struct {
    tower_state *game;
    qn_sim *sim;
} scene;

static qn_vec3 feet_of(const scene *s) {
    return qn_figure_feet(&s->game->hero, qn_sim_grid(s->sim)->size);
}

static void show(const scene *s, tower_effect kind, qn_vec3 at) {
    qn_sim_effect(s->sim, (qn_effect){.kind = (int32_t)kind, .at = at});
}

int32_t tower_count_shards(const qn_sim *sim) {
    int32_t count = 0;
    QN_EACH_OF_KIND(shard, qn_sim_entities(sim), THING_SHARD) {
        count++;
    }
    return count;
}

static void place_hero(tower_state *game, const qn_sim *sim, tower_spot spot) {
    qn_figure_world world = tower_world_of(sim);
    game->hero = qn_figure_at(&world, spot.view, spot.cell);
    game->last_feet = game->hero.runner.feet;
    game->lag = game->last_lag = qn_v2(0, -CAMERA_HEIGHT);
    game->safe = spot;
}

static tower_spot starting_spot(const qn_sim *sim) {
    const qn_entity *start = qn_entity_find(qn_sim_entities(sim), THING_HERO);
    return (tower_spot){start ? qn_cell_of(start->position) : qn_cell_at(0, 0, 0),
                        QN_QUARTER_FRONT};
}

void tower_start(void *state, qn_sim *sim) {
    tower_state *game = state;
    *game = (tower_state){.shards = tower_count_shards(sim), .survey = 1, .last_survey = 1};
    place_hero(game, sim, starting_spot(sim));
}

/* Moving the start in the editor takes the hero there. */
void tower_spawn(void *state, qn_sim *sim, qn_entity *entity) {
    if (entity->kind == THING_HERO) {
        place_hero(state, sim, starting_spot(sim));
    }
}

void tower_edited(void *state, qn_sim *sim, const qn_level *before) {
    (void)before;
    ((tower_state *)state)->shards = tower_count_shards(sim);
}

/* ---- Playing ---- */

static void run(const scene *s, const qn_figure_world *world) {
    qn_figure *hero = &s->game->hero;
    qn_runner_input input = {qn_held_axis(s->sim, DO_LEFT, DO_RIGHT),
                             qn_held_axis(s->sim, DO_UP, DO_DOWN), qn_held(s->sim, DO_JUMP)};
    qn_runner_events events = qn_figure_tick(hero, world, input);
    bool striding = hero->runner.pose == QN_RUNNER_WALK ||
                    (hero->runner.pose == QN_RUNNER_CLIMB && input.y != 0);
    if (events.jumped || (events.landed && events.impact > HARD_LANDING)) {
        qn_sim_play(s->sim, events.jumped ? HEAR_JUMP : HEAR_LAND);
        show(s, SHOW_DUST, feet_of(s));
    } else if (striding && hero->runner.pose_ticks % STEP_TICKS == STEP_TICKS / 2) {
        qn_sim_play(s->sim, HEAR_STEP);
    }
    if (hero->runner.grounded && !hero->riding && !hero->behind) {
        qn_cell seen = {hero->column, qn_floor(hero->runner.feet.y - 0.5F), hero->depth};
        qn_cell size = qn_sim_grid(s->sim)->size;
        s->game->safe = (tower_spot){qn_quarter_world_cell(hero->view, size, seen), hero->view};
    }
}

/* The chime climbs toward the last shard, which opens the gate. */
static void announce_shard(const scene *s) {
    /* With one left, two, and more: fifths, in key. */
    static const float pitches[] = {1.5F, 1, 0.75F};
    const qn_entity *gate = qn_entity_find(qn_sim_entities(s->sim), THING_GATE);
    if (s->game->shards > 0) {
        float pitch = pitches[qn_min(s->game->shards, QN_COUNT(pitches)) - 1];
        qn_sim_sound(s->sim, (qn_sound_event){HEAR_SHARD, .volume = 1, .pitch = pitch});
    } else if (gate) {
        qn_sim_play(s->sim, HEAR_OPEN);
        show(s, SHOW_SPARKS, gate->position);
    }
}

static void gather_shards(const scene *s, const qn_figure_world *world) {
    QN_EACH_OF_KIND(shard, qn_sim_entities(s->sim), THING_SHARD) {
        if (qn_figure_touches(&s->game->hero, world, qn_entity_box(shard))) {
            show(s, SHOW_SPARKS, shard->position);
            qn_entity_destroy(qn_sim_entities_mut(s->sim), shard->handle);
            s->game->shards--;
            announce_shard(s);
        }
    }
}

static int32_t turn_asked(const qn_sim *sim) {
    if (!qn_setting_bool(qn_sim_settings(sim), TOWER_TURNING)) {
        return 0;
    }
    return (int32_t)qn_pressed(sim, DO_TURN_RIGHT) - (int32_t)qn_pressed(sim, DO_TURN_LEFT);
}

/* The figure turns at once. The swing that follows is for the eye. */
static void begin_turn(const scene *s, int32_t steps) {
    tower_state *game = s->game;
    qn_figure_world world = tower_world_of(s->sim);
    game->pivot = feet_of(s);
    qn_figure_turn(&game->hero, &world, steps);
    /* A turn puts the hero in the middle of a cell. At full speed that would double a leap. */
    game->hero.runner.velocity.x = 0;
    game->last_feet = game->hero.runner.feet;
    game->swing = steps;
    game->queued = 0;
    game->turns++;
    qn_sim_sound(s->sim, (qn_sound_event){HEAR_TURN, .volume = 1, .pan = 0.4F * (float)steps});
}

/* A fall or a door. */
static bool begin_passage(const scene *s, const qn_figure_world *world) {
    tower_state *game = s->game;
    if (feet_of(s).z < -FALL_LIMIT) {
        /* An edit may have taken the safe ground away. */
        qn_figure there = qn_figure_at(world, game->safe.view, game->safe.cell);
        game->destination = there.runner.grounded ? game->safe : starting_spot(s->sim);
        qn_sim_die(s->sim);
        qn_sim_play(s->sim, HEAR_FALL);
        return true;
    }
    const qn_entity *door =
        qn_pressed(s->sim, DO_UP) ? tower_door_at_hand(game, s->sim, world) : NULL;
    if (door) {
        const qn_entity *other = tower_other_door(s->sim, door);
        game->destination = (tower_spot){qn_cell_of(other->position),
                                         (int32_t)qn_sim_field(s->sim, other, DOOR_SIDE)};
        qn_sim_play(s->sim, HEAR_DOOR);
    }
    return door != NULL;
}

static bool enter_gate(const scene *s, const qn_figure_world *world) {
    const qn_entity *gate = qn_entity_find(qn_sim_entities(s->sim), THING_GATE);
    if (s->game->shards > 0 || !gate ||
        !qn_figure_touches(&s->game->hero, world, qn_entity_box(gate))) {
        return false;
    }
    if (tower_is_designed(s->sim)) {
        int32_t cleared = qn_sim_progress(s->sim, TOWER_CLEARED);
        qn_sim_set_progress(s->sim, TOWER_CLEARED, qn_max(cleared, qn_sim_level(s->sim)->number));
    }
    qn_sim_win(s->sim);
    qn_sim_play(s->sim, HEAR_WIN);
    show(s, SHOW_BURST, gate->position);
    return true;
}

static bool open_map(const scene *s) {
    const qn_level *level = qn_sim_level(s->sim);
    if (!tower_has_map(s->sim) || !qn_sim_can_leave(s->sim)) {
        qn_sim_notice(s->sim, "This level is not on the map");
        return false;
    }
    s->game->choice = qn_min(level->number, DESIGNED_LEVELS + 1);
    return true;
}

static int32_t play(void *context, int32_t ticks) {
    (void)ticks;
    const scene *s = context;
    int32_t steps = s->game->queued != 0 ? s->game->queued : turn_asked(s->sim);
    if (steps != 0) {
        begin_turn(s, steps);
        return MODE_TURNING;
    }
    if (qn_pressed(s->sim, DO_MAP) && open_map(s)) {
        return MODE_MAP;
    }
    s->game->clock++;
    qn_figure_world world = tower_world_of(s->sim);
    run(s, &world);
    gather_shards(s, &world);
    if (enter_gate(s, &world)) {
        return MODE_WON;
    }
    return begin_passage(s, &world) ? MODE_LEAVING : MODE_PLAYING;
}

/* ---- The modes in which play is frozen ---- */

/* A turn that is asked for while play is frozen is made as soon as it goes on. */
static void queue_turn(const scene *s) {
    if (turn_asked(s->sim) != 0) {
        s->game->queued = turn_asked(s->sim);
    }
}

static int32_t turn(void *context, int32_t ticks) {
    queue_turn(context);
    return ticks < TURN_TICKS ? MODE_TURNING : MODE_PLAYING;
}

static int32_t leave(void *context, int32_t ticks) {
    const scene *s = context;
    if (ticks < PASSAGE_TICKS) {
        return MODE_LEAVING;
    }
    place_hero(s->game, s->sim, s->game->destination);
    return MODE_ARRIVING;
}

static int32_t arrive(void *context, int32_t ticks) {
    queue_turn(context);
    return ticks < PASSAGE_TICKS ? MODE_ARRIVING : MODE_PLAYING;
}

static int32_t choose_level(void *context, int32_t ticks) {
    (void)ticks;
    const scene *s = context;
    int32_t open = qn_max(qn_sim_progress(s->sim, TOWER_CLEARED) + 1, s->game->choice);
    int32_t step = (int32_t)qn_pressed(s->sim, DO_RIGHT) - (int32_t)qn_pressed(s->sim, DO_LEFT);
    int32_t choice = qn_clamp(s->game->choice + step, 1, open);
    if (choice != s->game->choice) {
        s->game->choice = choice;
        qn_sim_play(s->sim, HEAR_STEP);
    }
    if (qn_pressed(s->sim, DO_JUMP) || qn_pressed(s->sim, QN_ACTION_CONFIRM)) {
        qn_sim_go_to_level(s->sim, s->game->choice);
        qn_sim_play(s->sim, HEAR_DOOR);
    }
    return qn_pressed(s->sim, DO_MAP) ? MODE_PLAYING : MODE_MAP;
}

static int32_t celebrate(void *context, int32_t ticks) {
    if (ticks == WON_TICKS) {
        qn_sim_next_level(((const scene *)context)->sim);
    }
    return MODE_WON;
}

static const qn_machine_state MODES[] = {
    [MODE_PLAYING] = {"playing", .tick = play},  [MODE_TURNING] = {"turning", .tick = turn},
    [MODE_LEAVING] = {"leaving", .tick = leave}, [MODE_ARRIVING] = {"arriving", .tick = arrive},
    [MODE_MAP] = {"map", .tick = choose_level},  [MODE_WON] = {"won", .tick = celebrate},
};

static void move_camera(tower_state *game, const qn_sim *sim) {
    enum { OPENING_TICKS = 70 }; /* A level opens on a wide view, until the player moves. */
    qn_vec2 lag = qn_v2_sub(game->lag, qn_v2_sub(game->hero.runner.feet, game->last_feet));
    game->lag =
        qn_v2(qn_lerp(lag.x, 0, CAMERA_PULL.x), qn_lerp(lag.y, -CAMERA_HEIGHT, CAMERA_PULL.y));
    bool opening = qn_sim_level_ticks(sim) < OPENING_TICKS && game->survey == 1 &&
                   qn_sim_input(sim)->held == 0;
    bool wide = opening || qn_held(sim, DO_SURVEY) || game->mode.state == MODE_WON;
    game->survey = qn_approach(game->survey, wide ? 1 : 0, SURVEY_SPEED);
}

static void hold_music(qn_sim *sim) {
    bool late = tower_sky_of(qn_sim_level(sim)) >= SKY_SUNSET;
    qn_sim_loop(sim, late ? HEAR_NIGHT_MUSIC : HEAR_DAY_MUSIC);
}

void tower_idle(void *state, qn_sim *sim) {
    (void)state;
    hold_music(sim);
}

void tower_tick(void *state, qn_sim *sim) {
    tower_state *game = state;
    game->last_feet = game->hero.runner.feet;
    game->last_lag = game->lag;
    game->last_survey = game->survey;
    qn_machine_tick(&game->mode, MODES, &(scene){game, sim});
    move_camera(game, sim);
    hold_music(sim);
}
