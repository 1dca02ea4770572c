/* quoin/prompt.h: text with keys and buttons in it, drawn as caps:
 *
 *     qn_draw_prompt(shot, at, NULL, "Hold {down} and press {jump} to drop");
 *
 * The caps follow the player's bindings, keyboard layout and the device last used. Braces hold
 *   - the name of one of the game's actions, "confirm", "rewind" or "menu";
 *   - the name of a key or button as in qn_action's bindings, such as "Delete" or "Pad Y";
 *   - or any other words, such as "Left stick", which are written on a cap as they are.
 * "{{" is a plain brace, and '\n' starts a line. */
#ifndef QUOIN_PROMPT_H
#define QUOIN_PROMPT_H

#include <quoin/game.h>
#include <quoin/text.h>

QN_BEGIN_DECLS

/* Zero, or a NULL pointer, is white 16-unit sans on a dark plate, with its top left at the
 * position. */
typedef struct {
    /* Caps grow with its size and fade with it. With QN_FACE_PIXEL, caps and plate are pixel art
     * on the same grid as the letters. Lines break only at '\n'. */
    qn_text_style text;
    qn_color plate; /* Behind the prompt, so that it reads over any picture. Default near black. */
    bool bare;      /* No plate: for a prompt on a panel of the game's own. */
} qn_prompt_style;

/* Draws `text` in the canvas's current space. The anchor is a point of the plate. */
void qn_draw_prompt(const qn_shot *shot, qn_vec2 position, const qn_prompt_style *style,
                    const char *text);
/* The size that it takes, with its plate. */
qn_vec2 qn_prompt_size(const qn_shot *shot, const qn_prompt_style *style, const char *text);
/* The same shot as one player's, so that prompts on a shared screen show that player's keys. */
qn_shot qn_shot_for(const qn_shot *shot, int32_t player);

/* Whether the player last used a gamepad, for prompts whose words differ with the device. */
bool qn_shot_uses_pad(const qn_shot *shot);
/* What is written on the cap that prompts show for an action, such as "Space" or "Pad A". It is
 * empty if nothing is bound, and valid until the next call. */
const char *qn_shot_key_name(const qn_shot *shot, int32_t action);

QN_END_DECLS
#endif
