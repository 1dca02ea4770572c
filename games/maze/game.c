/* The maze: a first-person horror game in generated dungeons. */
#include "drawing/look.h"

#include <quoin/audio.h>

static const qn_action actions[ACTION_COUNT] = {
    [ACTION_FORWARD] = {"forward", "Forward", "W, Up, Pad Up"},
    [ACTION_BACK] = {"back", "Back", "S, Down, Pad Down"},
    [ACTION_LEFT] = {"left", "Step left", "A"},
    [ACTION_RIGHT] = {"right", "Step right", "D"},
    [ACTION_TURN_LEFT] = {"turn_left", "Turn left", "Left, Pad Left"},
    [ACTION_TURN_RIGHT] = {"turn_right", "Turn right", "Right, Pad Right"},
    [ACTION_SPRINT] = {"sprint", "Sprint", "Left Shift, Pad RT"},
    [ACTION_JUMP] = {"jump", "Jump", "Space, Pad A"},
    [ACTION_LANTERN] = {"lantern", "Lantern", "F, Pad X"},
    [ACTION_CAMERA] = {"camera", "Camera", "V, Pad Y"},
};

static const qn_sound_file sounds[SOUND_COUNT] = {
    [SOUND_TITLE] = {"title.ogg", QN_BUS_MUSIC},
    [SOUND_WHISPERS] = {"whispers.ogg", QN_BUS_AMBIENCE},
    [SOUND_CHORD] = {"chord.ogg"},
    [SOUND_CAUGHT] = {"caught.ogg", .volume = 0.8F},
    [SOUND_STEP] = {"step.ogg"},
    [SOUND_SPLASH] = {"splash.ogg"},
    [SOUND_JUMP] = {"jump.ogg"},
    [SOUND_LAND] = {"land.ogg"},
    [SOUND_FALL] = {"fall.ogg"},
    [SOUND_HEART] = {"heart.ogg", .volume = 0.6F},
    [SOUND_DOOR] = {"door.ogg"},
    [SOUND_LOCKED] = {"locked.ogg"},
    [SOUND_KEY] = {"key.ogg"},
    [SOUND_OIL] = {"oil.ogg"},
    [SOUND_LANTERN] = {"lantern.ogg"},
    [SOUND_TORCH] = {"torch.ogg", QN_BUS_AMBIENCE},
    [SOUND_LISTENER] = {"listener.ogg"},
    [SOUND_SHRIEK] = {"shriek.ogg"},
    [SOUND_WATCHER] = {"watcher.ogg", .volume = 0.7F},
    [SOUND_STING] = {"sting.ogg", .volume = 0.8F},
};

static const qn_field progress[] = {
    [PROGRESS_BEST] = {"best_score", "The most mazes escaped in one run"},
};

static void report(const void *state, const qn_sim *sim, qn_report *out) {
    const maze_state *maze = state;
    const qn_person_pose *pose = &maze->player.now;
    qn_report_int(out, "level", qn_sim_level(sim)->number);
    qn_report_float(out, "x", pose->feet.x);
    qn_report_float(out, "y", pose->feet.y);
    qn_report_float(out, "z", pose->feet.z);
    qn_report_float(out, "yaw", pose->yaw);
    qn_report_float(out, "pitch", pose->pitch);
    qn_report_float(out, "oil", (double)maze->oil / QN_TICKS_PER_SECOND);
    qn_report_text(out, "camera", maze->is_third_person ? "third_person" : "first_person");
}

const qn_game maze_game = {
    .tables = {.game = "maze",
               .cells = QN_TABLE(maze_cells),
               .entities = QN_TABLE(maze_entities),
               .components = QN_TABLE(maze_components),
               .settings = QN_TABLE(maze_settings),
               .blocks = QN_TABLE(maze_blocks)},
    .title = "The Maze",
    .tagline = "Find the red coin. Tread softly, and look behind you.",
    .rules_version = 2,

    .shell = {.tools = QN_TOOLS_ALL, .record = "best_score"},
    .state_size = sizeof(maze_state),
    .state_fields = QN_TABLE(maze_fields),
    .actions = QN_TABLE(actions),
    .uses = QN_USES_STICK | QN_USES_LOOK,
    .sounds = QN_TABLE(sounds),
    .progress = QN_TABLE(progress),

    .generate = maze_generate,
    .start = maze_start,
    .spawn = maze_spawn,
    .tick = maze_tick,
    .idle = maze_idle,
    .edited = maze_edited,
    .cache = {.create = maze_routes_create, .destroy = maze_routes_destroy},
    .solver = {.moves = maze_moves,
               .steer = maze_steer,
               .distance = maze_distance,
               .key = maze_key,
               .cannot_win = maze_cannot_win,
               .ease = maze_ease,
               .patience = 25000},
    .report = report,
    .save_line = maze_save_line,
    .check = maze_check,

    .load = maze_load,
    .unload = maze_unload,
    .animate = maze_animate,
    .aim = maze_aim,
    .draw = maze_draw,
    .hud = maze_hud,
};
