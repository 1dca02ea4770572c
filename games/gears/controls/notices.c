/* The panel under the toolbar: the last refusal, the machine's ratio, and what cannot be built. */
#include "desk.h"

enum { WIDTH = 330, MOST_FLAWS = 3 };

/* The selected gear's come first. */
static void show_flaws(const gears_desk *desk, const qn_flaws *flaws) {
    const qn_text_style style = {.size = 12, .color = qn_rgb(0xF5A38C)};
    const int32_t selected = gears_selection(desk);
    int32_t shown = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < flaws->count && shown < MOST_FLAWS; i++) {
            const qn_flaw *flaw = &flaws->items[i];
            if ((flaw->cog == selected) == (pass == 0)) {
                qn_ui_text(desk->ui, &style, "Gear %d: %s.", flaw->cog + 1, flaw->text);
                shown++;
            }
        }
    }
    if (shown < flaws->count) {
        qn_ui_note(desk->ui, "And %d more. Select a gear to see its own.", flaws->count - shown);
    }
}

void gears_show_notices(const gears_desk *desk) {
    gears_workbench *bench = desk->bench;
    const qn_flaws *flaws = &gears_review_of(bench, desk->sim)->flaws;
    const qn_cog_link ends = gears_input_and_output(desk->sim);
    const bool has_message = bench->message.message[0] != '\0';
    if (!has_message && flaws->count == 0 && ends.first < 0) {
        return;
    }
    const float width = qn_minf(WIDTH, qn_ui_screen(desk->ui).w - 2 * GEARS_MARGIN);
    qn_ui_begin_panel(desk->ui, "Notices",
                      &(qn_panel){.anchor = QN_TOP_RIGHT,
                                  .margin = {GEARS_MARGIN, GEARS_MARGIN + gears_bar_height(desk)},
                                  .width = has_message || flaws->count > 0 ? width : 0,
                                  .horizontal = !has_message && flaws->count == 0});
    if (has_message) {
        qn_ui_text(desk->ui, &(qn_text_style){.color = qn_ui_theme_of(desk->ui)->danger}, "%s",
                   bench->message.message);
    }
    if (ends.first >= 0) {
        const double ratio = fabs(gears_body_at(desk->sim, ends.second)->ratio);
        qn_ui_label(desk->ui, "Gear %d to gear %d: %s:1", ends.first + 1, ends.second + 1,
                    qn_number_format_rounded(1 / ratio, ratio < 0.01 ? 2 : 3).text);
    }
    if (flaws->count > 0) {
        qn_ui_heading(desk->ui, "It cannot be built as it is");
        show_flaws(desk, flaws);
    }
    qn_ui_end_panel(desk->ui);
}
