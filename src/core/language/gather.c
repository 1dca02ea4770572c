#include "core/language/gather.h"

#include "core/arena.h"
#include "core/language/formats.h"

#include <stdlib.h>
#include <string.h>

static const char *keep(qn_phrase_list *list, const char *text) {
    return text ? qn_arena_copy(&list->texts, text, strlen(text) + 1) : "";
}

void qn_phrases_add(qn_phrase_list *list, qn_phrase phrase, const char *place) {
    if (phrase.text && phrase.text[0]) {
        const qn_found_phrase found = {
            {keep(list, phrase.context), keep(list, phrase.text), keep(list, phrase.plural)},
            keep(list, place),
            list->all.count};
        *QN_PUSH(list->all) = found;
    }
}

static int by_order(const void *a, const void *b) {
    return ((const qn_found_phrase *)a)->order - ((const qn_found_phrase *)b)->order;
}

static int by_phrase(const void *a, const void *b) {
    const int order = qn_phrase_compare(a, b);
    return order ? order : by_order(a, b);
}

void qn_phrases_drop_repeats(qn_phrase_list *list) {
    if (list->all.count == 0) {
        return;
    }
    qn_found_phrase *all = list->all.items;
    qsort(all, (size_t)list->all.count, sizeof *all, by_phrase);
    int32_t kept = 1;
    for (int32_t i = 1; i < list->all.count; i++) {
        if (qn_phrase_compare(&all[i], &all[kept - 1]) != 0) {
            all[kept++] = all[i];
        }
    }
    list->all.count = kept;
    qsort(all, (size_t)kept, sizeof *all, by_order);
}

static void print_string(qn_buffer *pot, const char *keyword, const char *text) {
    static const char SPECIAL[] = "\n\t\r\"\\", LETTERS[] = "ntr\"\\";
    qn_buffer_print(pot, "%s \"", keyword);
    for (; *text; text++) {
        const char *special = strchr(SPECIAL, *text);
        if (special) {
            qn_buffer_print(pot, "\\%c", LETTERS[special - SPECIAL]);
        } else {
            qn_buffer_append(pot, text, 1);
        }
    }
    qn_buffer_print(pot, "\"\n");
}

static void print_entry(qn_buffer *pot, const qn_found_phrase *found) {
    const qn_phrase phrase = found->phrase;
    qn_buffer_print(pot, "\n#: %.*s\n", (int)strcspn(found->place, "\n"), found->place);
    if (qn_is_format(phrase.plural[0] ? phrase.plural : phrase.text)) {
        qn_buffer_print(pot, "#, c-format\n");
    }
    if (phrase.context[0]) {
        print_string(pot, "msgctxt", phrase.context);
    }
    print_string(pot, "msgid", phrase.text);
    if (phrase.plural[0]) {
        print_string(pot, "msgid_plural", phrase.plural);
        qn_buffer_print(pot, "msgstr[0] \"\"\nmsgstr[1] \"\"\n");
    } else {
        qn_buffer_print(pot, "msgstr \"\"\n");
    }
}

void qn_phrases_print(const qn_phrase_list *list, const char *project, qn_buffer *pot) {
    qn_buffer_print(pot,
                    "msgid \"\"\nmsgstr \"\"\n"
                    "\"Project-Id-Version: %s\\n\"\n"
                    "\"Language: \\n\"\n"
                    "\"X-Language-Name: \\n\"\n"
                    "\"MIME-Version: 1.0\\n\"\n"
                    "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                    "\"Content-Transfer-Encoding: 8bit\\n\"\n"
                    "\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n",
                    project);
    for (int32_t i = 0; i < list->all.count; i++) {
        print_entry(pot, &list->all.items[i]);
    }
}

void qn_phrases_free(qn_phrase_list *list) {
    qn_free(list->all.items);
    qn_arena_free(&list->texts);
    *list = (qn_phrase_list){0};
}
