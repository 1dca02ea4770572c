#include "stage/bindings.h"

#include <quoin/language.h>

#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 64 };

static const qn_action confirm = {"confirm", QN_WORDS("Confirm"), "Return, Keypad Enter, Pad A"};
static const qn_action rewind_time = {"rewind", QN_WORDS("Rewind"), "Backspace, Pad Back"};
static const qn_action quick_save = {"quick_save", QN_WORDS("Quick save"), "F7"};
static const qn_action quick_load = {"quick_load", QN_WORDS("Quick load"), "F9"};

const qn_action *qn_bindings_action(const qn_bindings *bindings, int32_t index) {
    const qn_game *game = bindings->game;
    switch (index) {
    case QN_ACTION_CONFIRM:
        return &confirm;
    case QN_ACTION_REWIND:
        return bindings->no_rewind ? NULL : &rewind_time;
    case QN_ACTION_QUICK_SAVE:
        return game->shell.saving == QN_SAVES_ANYWHERE ? &quick_save : NULL;
    case QN_ACTION_QUICK_LOAD:
        return game->shell.saving == QN_SAVES_ANYWHERE ? &quick_load : NULL;
    default:
        return index < game->action_count ? &game->actions[index] : NULL;
    }
}

static void add_control(qn_binding *binding, qn_control control) {
    if (binding->count < QN_MAX_BOUND && !qn_binding_has(binding, control)) {
        binding->controls[binding->count++] = control;
    }
}

static void remove_control(qn_binding *binding, qn_control control) {
    qn_binding kept = {0};
    for (int32_t i = 0; i < binding->count; i++) {
        if (binding->controls[i] != control) {
            add_control(&kept, binding->controls[i]);
        }
    }
    *binding = kept;
}

bool qn_bindings_reset(qn_bindings *bindings, const qn_game *game, qn_error *err) {
    *bindings = (qn_bindings){.game = game};
    if ((game->uses & QN_USES_LOOK) && (game->uses & QN_USES_AIM)) {
        return qn_fail(err, game->tables.game, 0, "give QN_USES_LOOK or QN_USES_AIM, not both");
    }
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        const qn_action *action = qn_bindings_action(bindings, i);
        qn_error cause;
        if (action && action->bindings &&
            !qn_binding_parse(&bindings->actions[i], action->bindings, &cause)) {
            return qn_fail(err, game->tables.game, 0, "action %s: %s", action->name, cause.message);
        }
    }
    /* A game's own use of a control comes before the app's. */
    for (int32_t i = QN_ACTION_REWIND; i < QN_BOUND_ACTIONS; i++) {
        const qn_binding wanted = bindings->actions[i];
        for (int32_t c = 0; c < wanted.count; c++) {
            if (qn_bindings_claim(bindings, wanted.controls[c])) {
                remove_control(&bindings->actions[i], wanted.controls[c]);
            }
        }
    }
    return true;
}

bool qn_binding_parse(qn_binding *binding, const char *text, qn_error *err) {
    qn_binding parsed = {0};
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ",");
        while (text[length - 1] == ' ') {
            length--;
        }
        char name[MAX_NAME];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        const qn_control control = qn_control_named(name);
        if (control == QN_CONTROL_NONE) {
            return qn_fail(err, NULL, 0, "no key or button is called '%s'", name);
        }
        if (parsed.count == QN_MAX_BOUND) {
            return qn_fail(err, NULL, 0, "past the limit of %d keys and buttons", QN_MAX_BOUND);
        }
        add_control(&parsed, control);
        text += length;
    }
    *binding = parsed;
    return true;
}

void qn_binding_print(const qn_binding *binding, qn_buffer *out) {
    for (int32_t i = 0; i < binding->count; i++) {
        qn_buffer_print(out, "%s%s", i > 0 ? ", " : "", qn_control_name(binding->controls[i]));
    }
}

bool qn_binding_has(const qn_binding *binding, qn_control control) {
    for (int32_t i = 0; i < binding->count; i++) {
        if (binding->controls[i] == control) {
            return true;
        }
    }
    return false;
}

qn_binding qn_binding_of_device(const qn_binding *binding, bool pad) {
    qn_binding part = {0};
    for (int32_t i = 0; i < binding->count; i++) {
        if (qn_control_is_pad(binding->controls[i]) == pad) {
            add_control(&part, binding->controls[i]);
        }
    }
    return part;
}

qn_control qn_bindings_shown(const qn_bindings *bindings, int32_t action) {
    const qn_binding *all = &bindings->actions[action];
    const qn_binding at_hand = qn_binding_of_device(all, bindings->show_pad);
    return (at_hand.count > 0 ? &at_hand : all)->controls[0];
}

bool qn_confirms_and_rewinds(const qn_bindings *bindings, qn_control control) {
    return qn_binding_has(&bindings->actions[QN_ACTION_CONFIRM], control) &&
           qn_binding_has(&bindings->actions[QN_ACTION_REWIND], control);
}

bool qn_bindings_claim(const qn_bindings *bindings, qn_control control) {
    for (int32_t i = 0; i < qn_min(bindings->game->action_count, QN_MAX_ACTIONS); i++) {
        if (qn_binding_has(&bindings->actions[i], control)) {
            return true;
        }
    }
    return false;
}

bool qn_control_is_reserved(const qn_game *game, qn_control control) {
    if (control != QN_CONTROL_ESCAPE && control != QN_CONTROL_PAD_START) {
        return qn_control_name(control)[0] == '\0';
    }
    qn_bindings defaults;
    return qn_bindings_reset(&defaults, game, NULL) && !qn_bindings_claim(&defaults, control);
}

void qn_bindings_give_up(qn_bindings *bindings, qn_control control, const qn_binding *taker) {
    const bool pad = qn_control_is_pad(control);
    const qn_binding replaced = qn_binding_of_device(taker, pad);
    for (int32_t i = 0; i < QN_BOUND_ACTIONS; i++) {
        qn_binding *other = &bindings->actions[i];
        if (other == taker || i == QN_ACTION_CONFIRM || !qn_binding_has(other, control)) {
            continue;
        }
        remove_control(other, control);
        if (qn_binding_of_device(other, pad).count == 0 && replaced.count > 0) {
            add_control(other, replaced.controls[0]);
        }
    }
}

void qn_bindings_rebind(qn_bindings *bindings, int32_t action, qn_control control) {
    const bool pad = qn_control_is_pad(control);
    qn_binding *binding = &bindings->actions[action];
    qn_bindings_give_up(bindings, control, binding);
    const qn_binding kept = qn_binding_of_device(binding, !pad);
    *binding = (qn_binding){{control}, 1};
    for (int32_t i = 0; i < kept.count; i++) {
        add_control(binding, kept.controls[i]);
    }
}
