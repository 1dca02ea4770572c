/* quoin/game.h: a game is some tables and a few callbacks. The engine owns the loop and the state,
 * so every game gets replay, rewind, the editor and headless runs. Zero fields take the default. */
#ifndef QUOIN_GAME_H
#define QUOIN_GAME_H

#include <quoin/camera.h>
#include <quoin/memory.h>
#include <quoin/players.h>
#include <quoin/screen.h>
#include <quoin/session.h>
#include <quoin/solver.h>

QN_BEGIN_DECLS

struct qn_assets;
struct qn_bindings;
struct qn_canvas;
struct qn_document;
struct qn_map_art;
struct qn_menu;
struct qn_emitter_desc;
struct qn_particles;
struct qn_ui;

typedef struct {
    const char *file; /* WAV or Ogg, in the game's assets. */
    int32_t bus;      /* A qn_bus of quoin/audio.h. Default effects. */
    float volume;     /* Default 1. */
} qn_sound_file;

enum { QN_DEFAULT_WIDTH = 640, QN_DEFAULT_HEIGHT = 360 }; /* Of a game's virtual screen. */

/* What the drawing callbacks are given for one frame. */
typedef struct qn_shot {
    const qn_sim *sim;
    const void *state;
    void *art; /* What `load` made. */
    struct qn_canvas *canvas;
    qn_vec2 size; /* Of the picture, in virtual pixels. */
    float blend;  /* How far to show the last tick: 0 as it began, 1 as it ended. */
    /* Filled by `aim`: the first in a 2D game, the second in a 3D one. The editor puts its own
     * here. */
    qn_camera2 camera2;
    qn_camera3 camera3;
    int32_t player;         /* Whose view this is. On a shared screen, the first at this machine. */
    uint32_t local_players; /* A bit for each player who is at this machine. */
    bool editing;    /* Seen from the editor's camera: leave out what would hide the level. */
    uint32_t chosen; /* The id of the placement that is selected in the editor, or zero. */
    const struct qn_bindings *bindings, *all_bindings; /* For quoin/prompt.h. */
    struct qn_assets *assets;
    const struct qn_particles *particles; /* Those of the game's `bursts`, or NULL. */
    struct qn_map_art *map_art;           /* For qn_shot_draw_map. */
    struct qn_document *document;         /* For `panel`, in a window: quoin/document.h. */
    struct qn_menu *menu;                 /* For quoin/shell.h. */
} qn_shot;

/* Where `report` adds the game's own figures to `--report`. */
typedef struct qn_report qn_report;
void qn_report_int(qn_report *report, const char *name, int64_t value);
void qn_report_float(qn_report *report, const char *name, double value);
void qn_report_text(qn_report *report, const char *name, const char *value);

/* Whatever the rules need that is not state (path tables, a script host, a physics space). Each
 * simulation has its own. It must never change what a tick does. */
typedef struct {
    /* Called once, before `start`. Only the settings and the asset folder are there to read. */
    void *(*create)(const qn_sim *sim, qn_error *err);
    void (*destroy)(void *cache);
    /* The state was replaced, by a rewind, by the solver, or because a level is about to start. */
    void (*invalidate)(void *cache);
    /* A hash of the files, such as scripts, that the rules read. A replay of others is refused. */
    uint64_t (*content_hash)(const void *cache);
    /* Better: gathers those files into one text, with LF line ends, for qn_sim_content. A session
     * asks again twice a second, and its replay carries every version. Called before `create`. */
    void (*read_content)(const qn_sim *sim, qn_buffer *text);
    /* Optional. A quick hash of those files' times and sizes: while it stays, they are not read. */
    uint64_t (*content_stamp)(const qn_sim *sim);
} qn_cache_hooks;

/* A key that the editor applies to every selected cell. */
typedef struct {
    char key; /* A lower-case letter. */
    const char *label;
    qn_tile (*apply)(qn_tile tile);
} qn_cell_tool;

typedef struct {
    const qn_cell_tool *tools;
    int32_t tool_count;
    /* For a 3D world one cell deep: the height of a cell's top, which the cursor picks. */
    float (*cell_height)(qn_tile tile);
    /* For 3D entities that are drawn far larger than their boxes: the id of the placement that a
     * ray from the eye hits, or zero. */
    uint32_t (*pick)(void *art, const qn_sim *sim, qn_ray ray);
    bool flat_views;    /* Show the level flat from its four sides, beside the main view. */
    bool keeps_playing; /* The editor opens with the game still running and steerable. */
    /* The game is played by editing the level in its panel: a level that is opened is shown there,
     * rewinding takes back edits, and a gamepad works the pointer. */
    bool in_panel;
    /* The actions, as bits, to hold while the editor is open, to put away a screen of the game's
     * own that stops play. */
    uint32_t (*dismiss)(const qn_sim *sim);
} qn_editor_hints;

struct qn_game {
    qn_tables tables;      /* Holds the game's name too. */
    const char *title;     /* Shown to players. Default the name. */
    const char *tagline;   /* One line, for the launcher and the title screen. */
    int32_t rules_version; /* Raise it when old replays would play differently. */
    /* Raise it when the state's bytes change but play does not. Older replays then play on without
     * their hashes being compared. */
    int32_t state_version;

    /* ---- Rules. These read and write only `state` and `sim`. ---- */

    size_t state_size; /* Of a struct with no pointers and no padding. */
    /* At the start of each run. Default what its fields give, or zero. */
    const void *initial_state;
    /* Describes the state, so that the editor shows it and saved games outlive changes to it. */
    const qn_field *state_fields;
    int32_t state_field_count;
    const qn_action *actions;
    int32_t action_count;
    uint32_t uses;      /* QN_USES_ bits. */
    qn_players players; /* Default one. */
    const qn_sound_file *sounds;
    int32_t sound_count;
    const qn_field *progress; /* Whole numbers. */
    int32_t progress_count;

    /* Level files in the game's assets, played in order unless the player gives a seed. Past the
     * last one, levels are generated. */
    const char *const *designed_levels;
    int32_t designed_level_count;
    /* The number of the level that a run starts on, given the saved progress. Default 1. */
    int32_t (*first_level)(const int32_t *progress);
    /* Gives `level`, whose seed, number and settings are set, its grid and placements. It fails
     * only for settings that can make no level. Default an empty grid that fills the picture. */
    bool (*generate)(qn_level *level, qn_rng *rng, qn_error *err);

    /* A level starts: the grid is in place and `spawn` has seen each placed entity. */
    void (*start)(void *state, qn_sim *sim);
    /* An entity was made from a placement, as the level starts or after an edit. */
    void (*spawn)(void *state, qn_sim *sim, qn_entity *entity);
    /* One tick of play. Required. */
    void (*tick)(void *state, qn_sim *sim);
    /* One tick of the title or game-over scene: hold their music here. */
    void (*idle)(void *state, qn_sim *sim);
    /* The level was edited under the player. `before` is what it had been. */
    void (*edited)(void *state, qn_sim *sim, const qn_level *before);
    qn_cache_hooks cache;
    bool no_title; /* Start playing at once. */

    qn_solver_hints solver;
    /* Plays for `--demo` in a game with no solver. `memory` starts as `autopilot_size` zero bytes.
     */
    qn_input (*autopilot)(const void *state, const qn_sim *sim, void *memory);
    size_t autopilot_size;
    void (*report)(const void *state, const qn_sim *sim, qn_report *report);
    /* Appends the line that a saved game is listed with, such as "The cave, 3 hearts". */
    void (*save_line)(const void *state, const qn_sim *sim, qn_buffer *line);
    /* What must hold between any two ticks, beyond each field's range: that an index is inside its
     * block, say. `quoin check` looks for play that breaks it, and a saved game or a typed value
     * that does is refused. The cache must not be used here. */
    bool (*check)(const void *state, const qn_sim *sim, qn_error *err);
    qn_editor_hints editor;

    /* ---- Drawing. None of these can change the simulation. ---- */

    /* The least virtual resolution. It is scaled by a whole number, and grows to fill the window. A
     * 3D view is drawn at the window's own resolution all the same. Default 640 by 360. */
    int32_t width, height;
    /* Makes the game's `art`: its textures, meshes and particles. Returns NULL on failure. */
    void *(*load)(struct qn_assets *assets, qn_error *err);
    void (*unload)(void *art);
    /* After each tick that is shown: steps what is only for the eye, and reads qn_sim_effects. */
    void (*animate)(void *art, const qn_sim *sim);
    /* 2D particles with no code: an effect of kind i sets off burst i where it is, over `draw`. */
    const struct qn_emitter_desc *bursts;
    int32_t burst_count;
    /* Sets the shot's camera. Default in 2D: on the first entity of kind 0 (quoin/icons.h), or
     * the top left of the level in a game with no kinds of entity. */
    void (*aim)(qn_shot *shot);
    /* For QN_USES_AIM: where the shot's `player` is, in cells. Default the middle of the view. */
    qn_vec3 (*aims_from)(const qn_shot *shot);
    /* Draws the world, in every scene and in the editor. In 2D the canvas is already under
     * `camera2`; in 3D the first view that this begins must use `camera3`. Default in 2D: the
     * tables' icons (quoin/icons.h). */
    void (*draw)(const qn_shot *shot);
    /* Draws over the world in virtual screen pixels, in the play and game-over scenes. */
    void (*hud)(const qn_shot *shot);
    /* Widgets and mouse work of the game's own, each frame of play in a window (and for a
     * screenshot). It changes the level through `session`, so that replay and undo hold. */
    void (*panel)(const qn_shot *shot, struct qn_ui *ui, qn_session *session);

    const qn_screen *screens; /* Its own, between which the rules move. */
    int32_t screen_count;
    qn_shell shell; /* Its menus, and the tools that its players get. */
};

QN_END_DECLS
#endif
