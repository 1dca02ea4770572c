/* The folder languages/ is one asset, and each PO file in it another. */
#include <quoin/language.h>

#include "core/language/speech.h"
#include "platform/languages.h"
#include "stage/assets.h"
#include "stage/translations.h"

#include <quoin/assets.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char FONT_FOLDER[] = "fonts/fallback";

typedef struct {
    const char *name;
    qn_font *font; /* NULL until it is tried, and if it is broken. */
} font_file;

typedef struct {
    QN_ARRAY(qn_language) all;
    qn_language chosen;
    qn_catalog *engine;             /* Of `chosen`. */
    QN_ARRAY(qn_catalog *) earlier; /* Since a game may have kept what qn_tr gave. */
    qn_speech speech;
    bool has_fonts; /* `font_files` is listed when a character is first missing. */
    qn_folder_listing font_files;
    QN_ARRAY(font_file) fonts; /* Of those, in the order to try them. */
} shelf;

static void *load_catalog(const char *path, qn_error *err) {
    qn_catalog *catalog = qn_catalog_load(path, err);
    if (catalog && catalog->refused > 0) {
        fprintf(stderr, "%s (translations left out: %d)\n", catalog->first_refusal.message,
                (int)catalog->refused);
    }
    return catalog;
}

static void destroy_catalog(void *catalog) {
    qn_catalog_destroy(catalog);
}

static const qn_catalog *catalog_of(qn_assets *assets, const char *code) {
    static const qn_asset_type TYPE = {load_catalog, destroy_catalog, .size = sizeof(qn_catalog)};
    const qn_path name = qn_path_format("languages/%s.po", code);
    return qn_assets_exists(assets, name.text) ? qn_assets_get(assets, &TYPE, name.text) : NULL;
}

static bool list_files(void *asset, const char *folder, qn_mixer *mixer, qn_error *err) {
    (void)mixer;
    shelf *languages = asset;
    languages->all.count = 0;
    *QN_PUSH(languages->all) = (qn_language){"en"};
    qn_folder_listing files = {0};
    const bool ok = !qn_file_stat(folder).is_folder || qn_folder_list(folder, &files, err);
    for (int32_t i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        const size_t length = strcspn(name, ".");
        if (length > 0 && length < QN_MAX_LANGUAGE_CODE && strcmp(name, "en.po") != 0 &&
            qn_path_has_extension(name, ".po") && strlen(name + length) == strlen(".po")) {
            qn_language language = {""};
            memcpy(language.code, name, length);
            *QN_PUSH(languages->all) = language;
        }
    }
    qn_folder_listing_free(&files);
    return ok;
}

static void *load_shelf(const char *folder, qn_error *err) {
    (void)err; /* A folder that cannot be read still leaves English. */
    shelf *languages = QN_NEW(shelf);
    list_files(languages, folder, NULL, NULL);
    return languages;
}

static void destroy_shelf(void *asset) {
    shelf *languages = asset;
    if (qn_speech_in_use() == &languages->speech) {
        qn_speech_use(NULL);
    }
    for (int32_t i = 0; i < languages->earlier.count; i++) {
        qn_catalog_destroy(languages->earlier.items[i]);
    }
    qn_free((void *)languages->earlier.items);
    qn_folder_listing_free(&languages->font_files);
    qn_free(languages->fonts.items);
    qn_free(languages->all.items);
    qn_free(languages);
}

static shelf *shelf_of(qn_assets *assets) {
    static const qn_asset_type TYPE = {load_shelf, destroy_shelf, .reload = list_files};
    return qn_assets_get(assets, &TYPE, "languages");
}

const qn_language *qn_assets_languages(qn_assets *assets, int32_t *count) {
    shelf *languages = shelf_of(assets);
    for (int32_t i = 0; i < languages->all.count; i++) {
        qn_language *language = &languages->all.items[i];
        if (language->name[0]) {
            continue;
        }
        const qn_catalog *catalog = catalog_of(assets, language->code);
        const qn_path name =
            catalog ? qn_catalog_header(catalog, "X-Language-Name") : (qn_path){""};
        const qn_language unnamed = i == 0 ? (qn_language){"English"} : *language;
        snprintf(language->name, sizeof language->name, "%.63s",
                 name.text[0] ? name.text : unnamed.code);
    }
    *count = languages->all.count;
    return languages->all.items;
}

static int plain_letter(char letter) {
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

/* 3 for the same code, 2 if `offered` is its language with no country, 1 if with another. */
static int32_t nearness(const char *offered, const char *wanted) {
    size_t same = 0;
    while (offered[same] && plain_letter(offered[same]) == plain_letter(wanted[same])) {
        same++;
    }
    const size_t length = strcspn(wanted, "_-");
    if (same < length || strcspn(offered, "_-") != length) {
        return 0;
    }
    return offered[same] ? 1 : 2 + (wanted[same] == '\0');
}

static const qn_language *find_nearest(const shelf *languages, const char *code) {
    const qn_language *nearest = NULL;
    int32_t best = 0;
    for (int32_t i = 0; i < languages->all.count; i++) {
        const int32_t score = nearness(languages->all.items[i].code, code);
        nearest = score > best ? &languages->all.items[i] : nearest;
        best = qn_max(best, score);
    }
    return nearest;
}

static const qn_language *find_for_system(const shelf *languages) {
    const qn_language *found = NULL;
    char code[QN_MAX_LANGUAGE_CODE];
    for (int32_t rank = 0; !found && qn_system_language(rank, code); rank++) {
        found = find_nearest(languages, code);
    }
    return found;
}

static qn_catalog *load_engine_catalog(shelf *languages, const char *code) {
    for (const char *const *pair = qn_engine_translations; *pair; pair += 2) {
        if (nearness(pair[0], code) > 0) {
            return *QN_PUSH(languages->earlier) = qn_catalog_parse(pair[1], pair[0], NULL);
        }
    }
    return NULL;
}

/* A font that is named for the language, such as ja.otf or ja-gothic.ttf, comes first. */
static void list_fonts(qn_assets *assets, shelf *languages) {
    qn_folder_listing *files = &languages->font_files;
    qn_folder_listing_free(files);
    qn_folder_list(qn_assets_path(assets, FONT_FOLDER).text, files, NULL);
    const char *code = languages->chosen.code;
    const size_t length = strlen(code);
    languages->fonts.count = 0;
    for (int32_t i = 0; i < 2 * files->count; i++) {
        const char *name = files->names[i % files->count];
        const bool is_own = strncmp(name, code, length) == 0 && strchr(".-", name[length]);
        if (is_own == (i < files->count) && name[0] != '.' &&
            qn_path_has_extension(name, ".ttf .otf .ttc .otc")) {
            *QN_PUSH(languages->fonts) = (font_file){name};
        }
    }
    languages->has_fonts = true;
}

static bool fallback_font(qn_assets *assets, int32_t index, qn_font **font) {
    shelf *languages = shelf_of(assets);
    if (!languages->has_fonts) {
        list_fonts(assets, languages);
    }
    if (index >= languages->fonts.count) {
        return false;
    }
    font_file *file = &languages->fonts.items[index];
    if (!file->font) {
        file->font = qn_assets_font(assets, qn_path_join(FONT_FOLDER, file->name).text);
    }
    *font = file->font;
    return true;
}

bool qn_assets_use_language(qn_assets *assets, const char *code) {
    shelf *languages = shelf_of(assets);
    const qn_language *found =
        code && code[0] ? find_nearest(languages, code) : find_for_system(languages);
    const qn_language *next = found ? found : &languages->all.items[0];
    if (strcmp(next->code, languages->chosen.code) != 0) {
        languages->chosen = *next;
        languages->has_fonts = false;
        languages->engine = load_engine_catalog(languages, next->code);
    }
    languages->speech = (qn_speech){languages->chosen.code, catalog_of(assets, next->code),
                                    languages->engine, fallback_font, assets};
    qn_speech_use(&languages->speech);
    return found;
}
