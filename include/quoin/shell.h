/* quoin/shell.h: what stands around a game: its menus, and the tools that its players get.
 * docs/menus.md has examples. */
#ifndef QUOIN_SHELL_H
#define QUOIN_SHELL_H

#include <quoin/base.h>

QN_BEGIN_DECLS

struct qn_shot;
struct qn_touch_control;
struct qn_ui;
struct qn_ui_theme;

enum {
    QN_TOOL_EDITOR = 1 << 0,
    QN_TOOL_REWIND = 1 << 1,
    QN_TOOL_DEVELOPER_KEYS = 1 << 2, /* Frame times, freezing and stepping. */
    QN_TOOLS_ALL = QN_TOOL_EDITOR | QN_TOOL_REWIND | QN_TOOL_DEVELOPER_KEYS,
};

/* The title and game-over pages go with their scenes. The others stop time while they are open,
 * except online. */
typedef enum {
    QN_PAGE_NONE,
    QN_PAGE_TITLE,
    QN_PAGE_GAME_OVER,
    QN_PAGE_PAUSE,
    QN_PAGE_SETTINGS,
    QN_PAGE_CONTROLS,
    QN_PAGE_SAVE,
    QN_PAGE_LOAD,
    QN_PAGE_PLAYERS, /* Where those at this machine join and leave. */
    QN_PAGE_HOST,
    QN_PAGE_JOIN,
    QN_PAGE_COUNT
} qn_page_id;

/* Either part that is left out is the engine's. */
typedef struct {
    /* Draws over the world and the HUD, in virtual screen pixels. */
    void (*draw)(const struct qn_shot *shot);
    /* Lays quoin/ui.h's widgets over that. Cancel goes back, unless a widget takes it. */
    void (*widgets)(const struct qn_shot *shot, struct qn_ui *ui);
} qn_page;

/* How a game is saved with no code of its own (docs/saves.md). */
typedef enum {
    QN_SAVES_ANYWHERE, /* Slots, quick save and autosave. */
    QN_SAVES_BY_RULES, /* Only when the rules ask, as at a save point. Players can still load. */
    QN_SAVES_NEVER,
} qn_saving;

typedef struct {
    /* The QN_TOOL_ bits that players of the packaged game get. Its maker's build has them all. */
    uint32_t tools;
    /* The name of the `progress` value that the title and game-over pages show. Default none. */
    const char *record;
    qn_saving saving;
    /* Changes the colours, font and sizes of every page. It is called in each frame. */
    void (*theme)(const struct qn_shot *shot, struct qn_ui_theme *theme);
    qn_page pages[QN_PAGE_COUNT];
    /* The on-screen controls (quoin/touch.h). Default some for all the game's actions. */
    const struct qn_touch_control *touch;
    int32_t touch_count;
} qn_shell;

/* What a page can do. */
typedef enum {
    QN_MENU_NONE,
    QN_MENU_PLAY,     /* Starts a run from the title, or goes from game over to the title. */
    QN_MENU_CONTINUE, /* Loads the latest saved game. */
    QN_MENU_BACK,     /* Closes the page. */
    QN_MENU_PAUSE,    /* From here to QN_MENU_JOIN, they open a page. */
    QN_MENU_SETTINGS,
    QN_MENU_CONTROLS,
    QN_MENU_PLAYERS,
    QN_MENU_SAVE,
    QN_MENU_LOAD,
    QN_MENU_HOST, /* These two are for a game of several players (docs/online.md). */
    QN_MENU_JOIN,
    QN_MENU_EDIT,    /* Opens the editor, or closes it. */
    QN_MENU_RESTART, /* Starts the game again, as the program did. */
    QN_MENU_QUIT,
    QN_MENU_ITEM_COUNT
} qn_menu_item;

/* Whether it can be done now: Continue needs a saved game, and Edit the editor. */
bool qn_menu_offers(const struct qn_shot *shot, qn_menu_item item);
/* For `widgets`: does it once the frame is described, if it is on offer. */
void qn_menu_do(const struct qn_shot *shot, qn_menu_item item);
/* A button that does so, which is left out unless it is on offer. A NULL `label` is the engine's.
 * Starting over in mid-play must be chosen twice. */
void qn_menu_row(const struct qn_shot *shot, struct qn_ui *ui, qn_menu_item item,
                 const char *label);

/* For a game's `panel`: gives the widgets that follow the look of its menus, not a tool's. */
void qn_menu_use_theme(const struct qn_shot *shot, struct qn_ui *ui);
/* Begins the card that the engine's pages are on, `width` points wide (default 420), which
 * qn_ui_end_panel ends. Any panel with `menu` set will do in its place. */
void qn_menu_begin(const struct qn_shot *shot, struct qn_ui *ui, const char *heading, float width);
/* The rows of the engine's other pages, for a page of the game's own. */
void qn_menu_settings(const struct qn_shot *shot, struct qn_ui *ui);
void qn_menu_controls(const struct qn_shot *shot, struct qn_ui *ui);
void qn_menu_slots_to_save(const struct qn_shot *shot, struct qn_ui *ui);
void qn_menu_slots_to_load(const struct qn_shot *shot, struct qn_ui *ui);

QN_END_DECLS
#endif
