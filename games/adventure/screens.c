/* All that the player sees: the world, the hearts, the bag and the menus. */
#include "adventure.h"

#include <stdio.h>

enum { INK = 0x2b1f33, PLUM = 0x4a3350, CREAM = 0xf8efd0, GOLD = 0xffd84e };

/* ---- The world ---- */

static void draw_entity(const qn_shot *shot, const qn_entity *entity) {
    static const char *const HOODS[QN_MAX_PLAYERS] = {"", "blue_", "violet_", "gold_"};
    const life *body = life_of(shot->sim, entity);
    char pose[32] = "";
    if (entity->kind == HERO) {
        const char *gait =
            qn_v3_distance(entity->position, entity->previous) > 0 ? "walk" : "stand";
        snprintf(pose, sizeof pose, "%s%s_%s", HOODS[body->player],
                 entity->tags & STANDING ? gait : "sit", WAY_NAMES[body->facing]);
    } else if (entity->kind == SWING) {
        snprintf(pose, sizeof pose, "swing_%s", WAY_NAMES[body->facing]);
    } else if (entity->kind == PERSON) {
        snprintf(pose, sizeof pose, "%s",
                 LOOK_NAMES[((const thing *)qn_sim_fields(shot->sim, entity))->look]);
    } else if (entity->tags & OPENED) {
        snprintf(pose, sizeof pose, "open");
    } else if ((entity->kind == DOOR || entity->kind == ARRIVAL) && !shot->editing) {
        return;
    }
    const qn_sprite_style style = {.fade = body && body->safe_ticks / 4 % 2 ? 0.6F : 0};
    qn_draw_entity_as(shot, entity, pose[0] ? pose : NULL, entity->age, &style);
}

void adventure_aim(qn_shot *shot) {
    qn_vec3 points[QN_MAX_PLAYERS];
    int32_t count = 0;
    for (int32_t player = 0; player < QN_MAX_PLAYERS; player++) {
        const qn_entity *hero = adventure_own(shot->sim, HERO, player);
        if (hero) {
            points[count++] = qn_entity_shown_at(hero, shot->blend);
        }
    }
    qn_aim_at_all(shot, points, count, 2);
}

void adventure_draw(const qn_shot *shot) {
    qn_draw_cells(shot);
    qn_draw_sorted(shot, draw_entity);
    qn_draw_darkness(shot, qn_rgb(0x171226),
                     qn_setting_float(qn_sim_settings(shot->sim), SET_DARKNESS), GLOWS, 5);
}

/* ---- Over the world ---- */

static void draw_item(const qn_shot *shot, const char *name, qn_vec2 corner) {
    const qn_aseprite *items = qn_assets_aseprite(shot->assets, "items.aseprite");
    qn_draw_aseprite(shot->canvas, items,
                     qn_aseprite_frame_at(items, qn_aseprite_find_tag(items, name), 0), corner,
                     NULL);
}

static qn_caption_style framed(const qn_shot *shot) {
    return (qn_caption_style){
        .frame = qn_texture_sprite(qn_assets_texture(shot->assets, "frame.png")), .border = 6};
}

static qn_text_style lettering(qn_anchor anchor, uint32_t rgb) {
    return (qn_text_style){QN_FACE_PIXEL, .color = qn_rgb(rgb), .anchor = anchor,
                           .outline = qn_rgb(INK)};
}

static void draw_hearts(const qn_shot *shot, const life *body) {
    static const uint32_t PLATES[QN_MAX_PLAYERS] = {0x9a2a42, 0x3470b8, 0x65429e, 0xdf922c};
    const float left = 50 * (float)body->player;
    qn_draw_round_rect(
        shot->canvas, (qn_rect){left + 2, 2, 3 + 11 * FULL_HEALTH, 13}, 3,
        qn_color_fade(qn_rgb(qn_sim_player_count(shot->sim) > 1 ? PLATES[body->player] : INK),
                      0.7F));
    for (int32_t i = 0; i < FULL_HEALTH; i++) {
        draw_item(shot, i < FULL_HEALTH - body->wounds ? "heart" : "lost_heart",
                  qn_v2(left + 1 + 11 * (float)i, -2));
    }
}

void adventure_hud(const qn_shot *shot) {
    const adventure *game = shot->state;
    const qn_entity *hero = qn_entity_find(qn_sim_entities(shot->sim), HERO);
    QN_EACH_OF_KIND(it, qn_sim_entities(shot->sim), HERO) {
        draw_hearts(shot, life_of(shot->sim, it));
    }
    const qn_text_style count = lettering(QN_LEFT, CREAM);
    draw_item(shot, "coin", qn_v2(1, 11));
    qn_draw_text(shot->canvas, qn_v2(17, 21), &count, "%d", game->coins);
    qn_draw_label(shot, QN_TOP_RIGHT, "{bag} %s", qn_tr("Items"));

    qn_caption_style style = framed(shot);
    qn_draw_banner(shot, &game->banner, &style);
    style.at_top = hero && hero->position.y * 16 > shot->camera2.centre.y + 36;
    qn_draw_dialogue(shot, &game->dialogue, &style);
}

void adventure_draw_bag(const qn_shot *shot) {
    static const char *const ABOUT[ITEM_COUNT] = {
        [SWORD] = QN_WORDS("Gran's sword. {use} swings it."),
        [KEY] = QN_WORDS("The key to Ember Hollow."),
        [POTION] = QN_WORDS("A potion. {use} drinks it."),
        [EMBER] = QN_WORDS("A living ember, for the beacon."),
    };
    const adventure *game = shot->state;
    const qn_caption_style style = framed(shot);
    const qn_vec2 middle = {floorf(shot->size.x / 2), floorf(shot->size.y / 2)};
    const qn_text_style heading = lettering(QN_CENTRE, GOLD);
    qn_draw_nine_slice(shot->canvas, style.frame, style.border,
                       (qn_rect){middle.x - 110, middle.y - 42, 220, 84}, NULL);
    qn_draw_text(shot->canvas, qn_v2(middle.x, middle.y - 27), &heading, "%s", qn_tr("Bag"));
    for (int32_t i = 0; i < ITEM_COUNT; i++) {
        const qn_rect slot = {middle.x - 60 + 32 * (float)i, middle.y - 14, 24, 24};
        qn_draw_rect(shot->canvas, slot, qn_rgb(PLUM));
        qn_draw_rect_outline(shot->canvas, slot, 1, qn_rgb(i == game->cursor ? GOLD : PLUM));
        if (game->bag[i] > 0) {
            draw_item(shot, ITEM_NAMES[i], qn_v2(slot.x + 4, slot.y + 5));
        }
        if (game->bag[i] > 1) {
            qn_draw_text(shot->canvas, qn_v2(slot.x + 21, slot.y + 20), &heading, "%d",
                         game->bag[i]);
        }
    }
    qn_draw_prompt(shot, qn_v2(middle.x, middle.y + 24),
                   &(qn_prompt_style){lettering(QN_CENTRE, CREAM), .bare = true},
                   game->bag[game->cursor] > 0 ? qn_tr(ABOUT[game->cursor]) : "");
}

/* ---- Menus. The controls and saved games are the engine's pages in this theme. ---- */

void adventure_theme(const qn_shot *shot, qn_ui_theme *theme) {
    (void)shot;
    theme->panel = theme->on_accent = theme->well = qn_rgb(INK);
    theme->control = qn_rgb(PLUM);
    theme->control_hover = qn_rgb(0x6b4668);
    theme->text = theme->border = qn_rgb(CREAM);
    theme->accent = qn_rgb(GOLD);
    theme->face = theme->heading_face = QN_FACE_PIXEL;
    theme->text_size = 3 * QN_PIXEL_FACE_SIZE;
    theme->radius = 0;
}

void adventure_draw_title(const qn_shot *shot) {
    const qn_game *game = qn_sim_game(shot->sim);
    qn_text_style style = lettering(QN_CENTRE, CREAM);
    qn_draw_gradient(shot->canvas, (qn_rect){0, 0, shot->size.x, shot->size.y},
                     (qn_color){16, 16, 72, 230}, (qn_color){16, 40, 110, 70});
    qn_draw_text(shot->canvas, qn_v2(shot->size.x / 2, 56), &style, "%s", qn_tr(game->tagline));
    style.size = 4 * QN_PIXEL_FACE_SIZE;
    style.color = qn_rgb(GOLD);
    qn_draw_text(shot->canvas, qn_v2(shot->size.x / 2, 28), &style, "%s", qn_tr(game->title));
}

void adventure_title_menu(const qn_shot *shot, qn_ui *ui) {
    /* On a phone held sideways, one column would cover the name. */
    const qn_rect screen = qn_ui_screen(ui);
    const int32_t columns = screen.h < 600 && screen.w > screen.h ? 2 : 1;
    qn_ui_begin_panel(ui, "title",
                      &(qn_panel){.anchor = QN_BOTTOM,
                                  .margin = {0, 24},
                                  .width = 480 * (float)columns,
                                  .menu = true,
                                  .navigable = true});
    qn_ui_columns(ui, columns);
    qn_menu_row(shot, ui, QN_MENU_CONTINUE, NULL);
    qn_menu_row(shot, ui, QN_MENU_PLAY, qn_tr("New tale"));
    qn_menu_row(shot, ui, QN_MENU_LOAD, NULL);
    qn_menu_row(shot, ui, QN_MENU_PLAYERS, NULL);
    qn_menu_row(shot, ui, QN_MENU_HOST, NULL);
    qn_menu_row(shot, ui, QN_MENU_JOIN, NULL);
    qn_menu_row(shot, ui, QN_MENU_SETTINGS, NULL);
    qn_menu_row(shot, ui, QN_MENU_QUIT, NULL);
    qn_ui_end_panel(ui);
}

void adventure_pause_menu(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, qn_tr("A short rest"), 0);
    qn_menu_row(shot, ui, QN_MENU_BACK, qn_tr("Walk on"));
    for (qn_menu_item item = QN_MENU_SETTINGS; item <= QN_MENU_QUIT; item++) {
        qn_menu_row(shot, ui, item, NULL);
    }
    qn_ui_end_panel(ui);
}

void adventure_settings(const qn_shot *shot, qn_ui *ui) {
    qn_menu_begin(shot, ui, qn_tr("As you like it"), 560);
    qn_menu_settings(shot, ui);
    qn_menu_row(shot, ui, QN_MENU_CONTROLS, NULL);
    qn_menu_row(shot, ui, QN_MENU_BACK, NULL);
    qn_ui_end_panel(ui);
}
