/* The panel of fields for the selected gear, or for the template. */
#include "desk.h"

#include <stdio.h>

/* Those of the gear that is drawn and exported, whose tips its mates may have shortened. */
static void show_sizes(const gears_desk *desk, const qn_placement *gear) {
    const gears_workbench *bench = desk->bench;
    const int32_t index = gears_selection(desk);
    const qn_cog self =
        index < 0 ? cog_from(gear, NULL) : gears_review_of(desk->bench, desk->sim)->cogs[index];
    const char *unit = bench->inches ? "in" : "mm";
    if (qn_cog_is_rack(&self)) {
        qn_ui_note(desk->ui, "%s %s long",
                   gears_length_text(bench, 2 * qn_cog_half_length(&self)).text, unit);
    } else if (self.valid && self.gear.kind != QN_GEAR_DISC) {
        qn_ui_note(desk->ui, "Pitch %s · tip %s · root %s %s%s",
                   gears_length_text(bench, self.sizes.pitch_diameter).text,
                   gears_length_text(bench, self.sizes.tip_diameter).text,
                   gears_length_text(bench, self.sizes.root_diameter).text, unit,
                   self.sizes.undercut ? " · undercut" : "");
    }
    if (self.valid && self.gear.shortening > cog_gear(gear).shortening + 0.001) {
        qn_ui_note(desk->ui, "Its tips are shortened by %s modules, to clear its mate.",
                   qn_number_format_rounded(self.gear.shortening, 3).text);
    }
}

/* Why a gear does not do what its mount promises, or NULL. */
static const char *advice_for(const qn_cog *self, const gears_body *body) {
    if (gears_clashes(body) && self->gear.kind == QN_GEAR_STRAIGHT) {
        return "It overlaps another gear, or has no room in the frame. Straight teeth mesh with "
               "straight teeth that are about as far apart.";
    }
    if (gears_clashes(body)) {
        return "It overlaps another gear, or has no room in the frame. To mesh, two gears need the "
               "same module and pressure angle, and opposite helices.";
    }
    if (body->flags & (GEARS_BLOCKED | GEARS_SEIZED)) {
        return "Its train cannot turn: look for a closed ring of gears, a locked one, or motors "
               "that disagree.";
    }
    if (body->flags & GEARS_STALLED) {
        return "Something is caught in its train, or a rack has reached the frame.";
    }
    if (self->mount == QN_COG_MOTOR && qn_cog_is_rack(self)) {
        return "A rack cannot have a motor. Give one to its pinion.";
    }
    if ((self->mount == QN_COG_STACKED || self->mount == QN_COG_CARRIED) && body->parent < 0) {
        return "No gear on a lower layer holds it, so it is pinned to the board.";
    }
    if (body->train_size == 1 && self->mount == QN_COG_PINNED) {
        return qn_cog_is_rack(self)
                   ? "Nothing drives it. Drag its teeth to a gear that turns."
                   : "Nothing drives it. Drag it to a gear that turns, or make it a "
                     "motor under Mount.";
    }
    return NULL;
}

static void show_advice(const gears_desk *desk) {
    const int32_t index = gears_selection(desk);
    const qn_cog *cogs = gears_parts_of(desk->sim)->cogs;
    const char *advice =
        index < 0 ? NULL : advice_for(&cogs[index], gears_body_at(desk->sim, index));
    if (advice) {
        qn_ui_note(desk->ui, "%s", advice);
    }
}

static void show_actions(const gears_desk *desk) {
    bool selected = gears_selection(desk) >= 0;
    qn_ui_columns(desk->ui, 2);
    qn_ui_enable(desk->ui, selected && desk->bench->shown.fields[GEARS_LAYER] < GEARS_LAYERS - 1);
    if (qn_ui_styled_button(desk->ui, "Stack", &(qn_button_style){.icon = QN_ICON_LAYERS})) {
        gears_stack(desk);
    }
    qn_ui_tooltip(desk->ui, "Put the template on this gear's axle");
    qn_ui_enable(desk->ui, selected);
    if (qn_ui_styled_button(desk->ui, "Remove", &(qn_button_style){.icon = QN_ICON_TRASH})) {
        gears_remove(desk);
    }
    qn_ui_enable(desk->ui, true);
    qn_ui_columns(desk->ui, 1);
}

void gears_show_inspector(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    const qn_panel panel = gears_side_panel(desk);
    qn_ui_begin_panel(desk->ui, "Inspector", &panel);
    qn_ui_columns(desk->ui, 2);
    if (qn_ui_styled_button(desk->ui, "Create Gear",
                            &(qn_button_style){QN_BUTTON_PRIMARY, QN_ICON_PLUS})) {
        gears_create(desk);
    }
    qn_ui_tooltip(desk->ui, "Add a gear like the template (N)");
    if (qn_ui_button(desk->ui, "From a ratio…")) {
        gears_open_designer(desk);
    }
    qn_ui_tooltip(desk->ui, "Find a whole gearbox for a ratio (R)");
    qn_ui_columns(desk->ui, 1);
    int32_t index = gears_selection(desk);
    const qn_placement gear = *gears_edited_gear(desk);
    if (!bench->refused) {
        bench->shown = gear;
    }
    char title[32] = "Editing the template";
    if (index >= 0) {
        snprintf(title, sizeof title, "Editing gear %d", index + 1);
    }
    qn_ui_heading(desk->ui, title);
    gears_show_fields(desk);
    qn_ui_separator(desk->ui);
    show_sizes(desk, &gear);
    show_advice(desk);
    show_actions(desk);
    qn_ui_end_panel(desk->ui);
}
