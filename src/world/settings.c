/* The values of a game's settings, by name and by index. */
#include "world/data/node_json.h"
#include "world/data/strings.h"
#include "world/tables.h"

#include <quoin/tables.h>

#include <stdio.h>
#include <string.h>

qn_settings qn_settings_default(const qn_tables *tables) {
    qn_settings settings = {.tables = tables};
    for (int32_t i = 0; i < qn_min(tables->setting_count, QN_MAX_SETTINGS); i++) {
        settings.numbers[i] = qn_field_initial(&tables->settings[i]);
    }
    return settings;
}

const char *qn_setting_text(const qn_settings *settings, int32_t index) {
    const bool is_text = qn_field_is_text(&settings->tables->settings[index]);
    return is_text ? qn_number_as_text(settings->numbers[index]) : "";
}

static bool refuse_name(const qn_tables *tables, const char *name, qn_error *err) {
    qn_error message;
    qn_fail(&message, NULL, 0, "%s has no setting \"%s\"", tables->game, name);
    for (int32_t i = 0; i < tables->setting_count; i++) {
        qn_fail(&message, NULL, 0, "%s%s%s", message.message, i ? ", " : "; it has ",
                tables->settings[i].name);
    }
    return qn_fail(err, NULL, 0, "%s", message.message);
}

bool qn_settings_set(qn_settings *settings, const char *name, const char *text, qn_error *err) {
    const qn_tables *tables = settings->tables;
    int32_t index = qn_field_find_or_renamed(tables->settings, tables->setting_count, name);
    if (index < 0) {
        return refuse_name(tables, name, err);
    }
    const qn_field *field = &tables->settings[index];
    if (qn_field_is_text(field) && strpbrk(text, "\r\n")) {
        return qn_fail(err, NULL, 0, "%s must be one line", name);
    }
    return qn_field_parse(field, text, &settings->numbers[index], err);
}

bool qn_settings_assign(qn_settings *settings, const char *assignment, qn_error *err) {
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return qn_fail(err, NULL, 0, "\"%s\" should be NAME=VALUE", assignment);
    }
    char name[QN_MAX_TEXT];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    return qn_settings_set(settings, name, equals + 1, err);
}

void qn_settings_copy_group(qn_settings *to, const qn_settings *from, qn_setting_group group) {
    for (int32_t i = 0; i < from->tables->setting_count; i++) {
        if (from->tables->settings[i].group == group) {
            to->numbers[i] = from->numbers[i];
        }
    }
}

bool qn_setting_equal(const qn_settings *a, const qn_settings *b, int32_t index) {
    return a->numbers[index] == b->numbers[index];
}

qn_field_text qn_setting_format(const qn_settings *settings, int32_t index) {
    return qn_field_format(&settings->tables->settings[index], settings->numbers[index]);
}
